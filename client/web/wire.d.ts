// Lets JSDoc name the generated protocol types as `Wire.State` and so on, and types the calls to its routes.
import type { Route } from '../../protocol/generated/protocol.js';

export * from '../../protocol/generated/protocol.js';
export as namespace Wire;

export type Method = Route['method'];

type WithoutQuery<Path> = Path extends `${infer Before}?${string}` ? Before : Path;
type Segments<Path> = Path extends `${infer First}/${infer Rest}` ? [First, ...Segments<Rest>] : [Path];

/** The segments that fit a route's path: any text for `{code}`, and otherwise the word itself. */
type Pattern<Parts> = { [N in keyof Parts]: Parts[N] extends `{${string}}` ? string : Parts[N] };

type Matching<M, Parts, R = Route> = R extends { method: M; path: infer Path }
  ? Parts extends Pattern<Segments<Path>>
    ? R
    : never
  : never;

/** The route that a call reaches. In a path such as `games/${id}`, a variable stands for one whole segment. */
export type RouteOf<M, Path> = Extract<Matching<M, Segments<WithoutQuery<Path>>>, Route>;

/** Those of the methods and paths that together reach no route. */
type Unrouted<M, Path> = M extends string
  ? Path extends string
    ? [RouteOf<M, Path>] extends [never]
      ? `${M} ${Path}`
      : never
    : never
  : never;

export type Query = '' | `?${string}`;

/** `as` names another of the browser's players than the current one. */
export type CallOptions = { signal?: AbortSignal; timeoutMs?: number; as?: string };

/** What follows the path. A call that reaches no route lacks an argument, whose name says so. */
type Rest<M, Path, Body = RouteOf<M, Path>['body']> = [Unrouted<M, Path>] extends [never]
  ? undefined extends Body
    ? [options?: CallOptions & { body?: Body }]
    : [options: CallOptions & { body: Body }]
  : [noSuchRoute: CallOptions & { noSuchRoute: Unrouted<M, Path> }];

export type Api = <M extends Method, Path extends string>(
  method: M,
  path: Path,
  ...rest: Rest<M, Path>
) => Promise<RouteOf<M, Path>['answer']>;

/** The same for the routes under one path, with the body as the last argument. */
export type ApiUnder<Prefix extends string> = <M extends Method, Path extends string>(
  method: M,
  path: Path,
  ...body: [Unrouted<M, `${Prefix}/${Path}`>] extends [never]
    ? [body?: RouteOf<M, `${Prefix}/${Path}`>['body']]
    : [noSuchRoute: never]
) => Promise<RouteOf<M, `${Prefix}/${Path}`>['answer']>;
