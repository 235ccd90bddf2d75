// Lets JSDoc name the generated protocol types as `Wire.State` and so on.
export * from '../../protocol/generated/protocol.js';
export as namespace Wire;
