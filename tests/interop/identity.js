// Makes and checks the `a=identity` line of an SDP with Node's crypto, since `nethernet` only makes a client's.

const assert = require('node:assert/strict')
const crypto = require('node:crypto')
const { attachIdentity, extractFingerprints, fingerprintsPayload } = require('nethernet/src/identity')

const base64url = text => Buffer.from(text).toString('base64url')
const decode = part => JSON.parse(Buffer.from(part, 'base64url'))

/**
 * @param {string} signed
 * @param {string} signature
 * @param {crypto.KeyObject} key
 */
function assertSigned (signed, signature, key) {
  assert.equal(decode(signed.split('.')[0]).alg, 'ES384')
  const options = { key, dsaEncoding: 'ieee-p1363' }
  assert.ok(crypto.verify('sha384', Buffer.from(signed), options, Buffer.from(signature, 'base64url')), 'a wrong signature')
}

/**
 * Checks a self-signed identity, and gives its token's claims and the SDP without it.
 * @param {string} sdp
 * @returns {{ claims: object, idp: object, bare: string }}
 */
function checkIdentity (sdp) {
  const [line, value] = sdp.match(/^a=identity:(\S+)\r\n/m)
  assert.ok(sdp.indexOf(line) < sdp.indexOf('m=application'))
  const { assertion, idp } = JSON.parse(Buffer.from(value, 'base64'))
  const { token, fingerprints } = JSON.parse(assertion)
  const [header, payload, signature] = token.split('.')
  const claims = decode(payload)
  const key = typeof claims.cpk === 'string'
    ? crypto.createPublicKey({ key: Buffer.from(claims.cpk, 'base64'), format: 'der', type: 'spki' })
    : crypto.createPublicKey({ key: claims.cpk, format: 'jwk' })
  assertSigned(`${header}.${payload}`, signature, key)
  const [detachedHeader, detachedSignature] = fingerprints.split('..')
  assertSigned(`${detachedHeader}.${base64url(fingerprintsPayload(extractFingerprints(sdp)))}`, detachedSignature, key)
  return { claims, idp, bare: sdp.replace(line, '') }
}

/**
 * Checks the identity of a server's answer, and gives the SDP without it.
 * @param {string} sdp
 * @returns {string}
 */
function checkAnswer (sdp) {
  const { claims, idp, bare } = checkIdentity(sdp)
  assert.deepEqual([claims.cpk.kty, claims.cpk.crv], ['EC', 'P-384'])
  // It must hold for a client whose clock is a day wrong.
  const now = Date.now() / 1000
  assert.ok(claims.iat < now - 86_400 && claims.exp > now + 86_400, JSON.stringify(claims))
  assert.deepEqual(idp, { domain: 'self', protocol: 'default' })
  assert.match(bare, /^a=setup:active\r$/m)
  return bare
}

/**
 * Adds a server's identity to an answer.
 * @param {string} sdp
 * @returns {string}
 */
function signAnswer (sdp) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync('ec', { namedCurve: 'P-384' })
  const cpk = publicKey.export({ format: 'jwk' })
  const signed = [{ alg: 'ES384' }, { cpk }].map(part => base64url(JSON.stringify(part))).join('.')
  const signature = crypto.sign('sha384', Buffer.from(signed), { key: privateKey, dsaEncoding: 'ieee-p1363' })
  return attachIdentity(sdp, { privateKey, token: `${signed}.${signature.toString('base64url')}`, domain: 'self' })
}

module.exports = { checkAnswer, checkIdentity, signAnswer }
