// Writes oracle.json with Node's crypto and zlib, so that the tests check tokens and batches that this project's
// code did not make: `node make.js > oracle.json`. Each run makes new keys, which protect nothing.

const crypto = require('node:crypto')
const zlib = require('node:zlib')

const now = 1800000000
const issuer = 'https://issuer.example/'
const audience = 'api://auth-minecraft-services/multiplayer'

const newEc = (namedCurve = 'secp384r1') => crypto.generateKeyPairSync('ec', { namedCurve })
const newRsa = (modulusLength = 2048) => crypto.generateKeyPairSync('rsa', { modulusLength })
const [client, server, stranger] = [newEc(), newEc(), newEc()]
const [service, impostor] = [newRsa(), newRsa()]

const spki = pair => pair.publicKey.export({ format: 'der', type: 'spki' }).toString('base64')
const jwk = (pair, kid) => ({ ...pair.publicKey.export({ format: 'jwk' }), kid, use: 'sig' })
const sha256 = (...parts) => crypto.createHash('sha256').update(Buffer.concat(parts)).digest()

function jwt (header, claims, sign) {
  const part = value => (Buffer.isBuffer(value) ? value : Buffer.from(JSON.stringify(value))).toString('base64url')
  const signed = `${part(header)}.${part(claims)}`
  return `${signed}.${sign(Buffer.from(signed)).toString('base64url')}`
}
const ecSigner = pair => data => crypto.sign('sha384', data, { key: pair.privateKey, dsaEncoding: 'ieee-p1363' })
const es384 = (claims, pair, signer = pair) => jwt({ alg: 'ES384', x5u: spki(pair) }, claims, ecSigner(signer))
const rs256 = (claims, pair = service, header = {}) =>
  jwt({ alg: 'RS256', kid: 'current', ...header }, claims, data => crypto.sign('sha256', data, pair.privateKey))
const unsigned = claims => jwt({ alg: 'none' }, claims, () => Buffer.alloc(0))

const xid = '2535400000000001'
const online = { iss: issuer, aud: audience, nbf: now - 100, exp: now + 1000, cpk: spki(client), xid, xname: 'Alex' }
const offline = { cpk: spki(client), xid: '', xname: 'Steve', identity: '01020304-0506-0708-090a-0b0c0d0e0f10' }
const clientJwk = client.publicKey.export({ format: 'jwk' })
const clientData = { GameVersion: '1.26.44', LanguageCode: 'en_GB', FromTheFuture: { list: [1, 2.5, null] } }

const uuid = crypto.createHash('md5').update('pocket-auth-1-xuid:' + xid).digest()
uuid[6] = uuid[6] & 0x0f | 0x30
uuid[8] = uuid[8] & 0x3f | 0x80

// One direction of a connection. Each batch is in hex, marker first.
function encrypt (key, batches) {
  const cipher = crypto.createCipheriv('aes-256-ctr', key, Buffer.concat([key.subarray(0, 12), Buffer.of(0, 0, 0, 2)]))
  return batches.map((hex, index) => {
    const [batch, counter] = [Buffer.from(hex, 'hex'), Buffer.alloc(8)]
    counter.writeBigUInt64LE(BigInt(index))
    return 'fe' + cipher.update(Buffer.concat([batch, sha256(counter, batch, key).subarray(0, 8)])).toString('hex')
  })
}
const deflated = hex => '00' + zlib.deflateRawSync(Buffer.from(hex, 'hex')).toString('hex')

const salt = crypto.randomBytes(16)
const key = sha256(salt, crypto.diffieHellman({ privateKey: server.privateKey, publicKey: client.publicKey }))

console.log(JSON.stringify({
  now,
  issuer,
  uuid: uuid.toString('hex'),
  client_key: client.privateKey.export({ format: 'der', type: 'pkcs8' }).toString('hex'),
  client_public_key: spki(client),
  key_set: { keys: [jwk(stranger, 'not RSA'), jwk(impostor, 'old'), jwk(service, 'current')] },
  weak_key_set: { keys: [jwk(newRsa(1024), 'weak')] },
  tokens: {
    online: rs256(online),
    two_audiences: rs256({ ...online, aud: ['api://other', audience] }),
    other_signer: rs256(online, impostor),
    unknown_key: rs256(online, service, { kid: 'next' }),
    critical: rs256(online, service, { crit: ['exp'] }),
    none: unsigned(online),
    hs256: jwt({ alg: 'HS256', kid: 'current' }, online, data =>
      crypto.createHmac('sha256', service.publicKey.export({ format: 'pem', type: 'spki' })).update(data).digest()),
    es384: es384(online, client),
    wrong_issuer: rs256({ ...online, iss: 'https://other.example/' }),
    wrong_audience: rs256({ ...online, aud: 'api://other' }),
    no_expiry: rs256({ ...online, exp: undefined }),
    no_xuid: rs256({ ...online, xid: '' }),
    game_issuer: rs256({ ...online, iss: 'https://authorization.franchise.minecraft-services.net/' }),
    no_name: rs256({ ...online, xname: '' }),
    no_account: rs256({ ...online, xid: undefined, xname: undefined }),
    jwk: rs256({ ...online, cpk: clientJwk }),
    jwk_of_p256: rs256({ ...online, cpk: newEc('prime256v1').publicKey.export({ format: 'jwk' }) }),
    jwk_off_the_curve: rs256({ ...online, cpk: { ...clientJwk, y: clientJwk.x } }),
    jwk_with_no_y: rs256({ ...online, cpk: { ...clientJwk, y: undefined } }),
    self_signed: es384(offline, client),
    self_signed_jwk: es384({ ...offline, cpk: clientJwk }, client),
    signed_out: es384({ ...offline, xname: '' }, client),
    key_only: es384({ cpk: spki(client) }, client),
    self_signed_leguuid: es384({ ...offline, identity: undefined, leguuid: offline.identity }, client),
    self_signed_by_stranger: es384(offline, stranger)
  },
  client_data: {
    good: es384(clientData, client),
    named: es384({ ...clientData, ThirdPartyName: 'Kai' }, client),
    named_by_number: es384({ ...clientData, ThirdPartyName: 7 }, client),
    by_stranger: es384(clientData, stranger),
    none: unsigned(clientData),
    not_utf8: es384(Buffer.from('{"DeviceModel":"a\xa7b"}', 'latin1'), client),
    repeated_key: es384(Buffer.from('{"GameVersion":"1.26.40","GameVersion":"1.26.44"}'), client)
  },
  handshakes: {
    padded: es384({ salt: salt.toString('base64') }, server),
    unpadded: es384({ salt: salt.toString('base64').replaceAll('=', '') }, server),
    by_stranger: es384({ salt: salt.toString('base64') }, server, stranger),
    none: unsigned({ salt: salt.toString('base64') })
  },
  mib_of_zeros: zlib.deflateRawSync(Buffer.alloc(1 << 20), { finishFlush: zlib.constants.Z_FULL_FLUSH }).toString('hex'),
  key: key.toString('hex'),
  batches: {
    // SetTime 0, 1 and 2.
    stored: encrypt(key, ['ff020a00', 'ff020a02', 'ff020a04']),
    deflated: encrypt(key, [deflated('020a00'.repeat(100)), deflated('020a02')]),
    corrupt: encrypt(key, ['0007', 'ff020a00']),
    // ClientToServerHandshake; PlayStatus(LoginSuccess) and SetTime 1.
    from_client: encrypt(key, ['ff0104']),
    from_server: encrypt(key, ['ff050200000000020a02'])
  }
}, null, 1))
