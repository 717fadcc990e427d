import { createHash, createPrivateKey, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';

/** 32 raw bytes: a private key's seed, or a public key. */
export const RAW_KEY = /^[0-9a-f]{64}$/i;

// Node takes no raw Ed25519 seed. These bytes before one make it a PKCS #8 key (RFC 8410).
const PKCS8_PREFIX = '302e020100300506032b657004220420';

export interface ReceiptKey {
  id: string;
  publicKey: string;
}

export function receiptKeyOf(publicKey: string): ReceiptKey {
  const raw = Buffer.from(publicKey, 'hex');
  return { id: createHash('sha256').update(raw).digest('hex').slice(0, 16), publicKey: raw.toString('hex') };
}

export class SigningKey {
  readonly publicPart: ReceiptKey;
  private readonly key: KeyObject;

  constructor(seed: string) {
    this.key = createPrivateKey({
      key: Buffer.from(PKCS8_PREFIX + seed, 'hex'),
      format: 'der',
      type: 'pkcs8',
    });
    const { x = '' } = createPublicKey(this.key).export({ format: 'jwk' });
    this.publicPart = receiptKeyOf(Buffer.from(x, 'base64url').toString('hex'));
  }

  /** Signs the hash's raw bytes, not its hex. */
  sign(hash: string): string {
    return sign(null, Buffer.from(hash, 'hex'), this.key).toString('hex');
  }
}

export function isSignedBy({ publicKey }: ReceiptKey, hash: string, signature: string): boolean {
  const x = Buffer.from(publicKey, 'hex').toString('base64url');
  const key = createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' });
  return verify(null, Buffer.from(hash, 'hex'), key, Buffer.from(signature, 'hex'));
}
