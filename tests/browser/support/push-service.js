/** A stand-in for a browser's push service, on loopback. It decrypts and verifies with Node's own cryptography. */
import assert from 'node:assert/strict';
import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const bytes = (text) => Buffer.from(text, 'base64url');
const hkdf = (secret, salt, info, length) => Buffer.from(hkdfSync('sha256', secret, salt, info, length));

function decrypt(body, { ecdh, auth }) {
  const [salt, sender, record] = [
    body.subarray(0, 16),
    body.subarray(21, 21 + body[20]),
    body.subarray(21 + body[20]),
  ];
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), ecdh.getPublicKey(), sender]);
  const material = hkdf(ecdh.computeSecret(sender), auth, info, 32);
  const key = hkdf(material, salt, 'Content-Encoding: aes128gcm\0', 16);
  const cipher = createDecipheriv('aes-128-gcm', key, hkdf(material, salt, 'Content-Encoding: nonce\0', 12));
  cipher.setAuthTag(record.subarray(-16));
  const plain = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
  assert.equal(plain.at(-1), 2);
  assert.ok(body.readUInt32BE(16) > record.length);
  return JSON.parse(plain.subarray(0, -1));
}

function checkSignature(authorization, serverKey, origin) {
  const [, header, claims, signature, key] = authorization.match(
    /^vapid t=([^.]+)\.([^.]+)\.([^,]+), k=(.+)$/,
  );
  assert.equal(key, serverKey);
  const [x, y] = [bytes(key).subarray(1, 33), bytes(key).subarray(33)].map((half) =>
    half.toString('base64url'),
  );
  const publicKey = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const signed = Buffer.from(`${header}.${claims}`);
  assert.ok(verify('sha256', signed, { key: publicKey, dsaEncoding: 'ieee-p1363' }, bytes(signature)));
  assert.equal(JSON.parse(bytes(header)).alg, 'ES256');
  const { aud, exp, sub } = JSON.parse(bytes(claims));
  assert.match(sub, /^(https|mailto):/);
  assert.equal(aud, origin);
  assert.ok(exp > Date.now() / 1000 && exp <= Date.now() / 1000 + 86_400);
}

export class PushService {
  #devices = [];
  #server = createServer(async (request, response) => {
    const device = this.#devices[Number(request.url.slice(1))];
    device.posts.push({ headers: request.headers, body: await buffer(request), response });
    device.events.emit('post');
  });

  static async start() {
    const service = new PushService();
    await once(service.#server.listen(0, '127.0.0.1'), 'listening');
    service.origin = `http://127.0.0.1:${service.#server.address().port}`;
    return service;
  }

  /** A browser's subscription for the server that has this key. */
  subscribe(serverKey) {
    const [ecdh, auth, posts, events] = [createECDH('prime256v1'), randomBytes(16), [], new EventEmitter()];
    const keys = { p256dh: ecdh.generateKeys('base64url'), auth: auth.toString('base64url') };
    const endpoint = `${this.origin}/${this.#devices.push({ posts, events }) - 1}`;
    /** Waits for the next post and answers it with `status`, or with null never. Gives what it said. */
    const next = async (status = 201, headers = {}, beforeAnswering = () => {}) => {
      while (!posts.length) await once(events, 'post');
      const post = posts.shift();
      checkSignature(post.headers.authorization, serverKey, this.origin);
      assert.equal(post.headers['content-encoding'], 'aes128gcm');
      assert.ok(Number(post.headers.ttl) > 0);
      await beforeAnswering();
      if (status) post.response.writeHead(status, headers).end();
      return decrypt(post.body, { ecdh, auth });
    };
    return { subscription: { endpoint, keys }, next };
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
