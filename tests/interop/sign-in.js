// prismarine-auth signs in at the mock of Microsoft's services, which shows that the mock has the shapes that it expects.

const assert = require('node:assert/strict')
const crypto = require('node:crypto')
const path = require('node:path')
const { Authflow } = require('prismarine-auth')
const { example, game, run } = require('./harness')

const GAME = 'https://authorization.franchise.minecraft-services.net/api/v1.0'
const REFRESH = 'https://login.live.com/oauth20_token.srf'
const DEVICE = 'https://device.auth.xboxlive.com/device/authenticate'
const STEPS = [
  'https://login.live.com/oauth20_connect.srf',
  `${REFRESH}?client_id=mock-client`,
  DEVICE,
  'https://sisu.xboxlive.com/authorize',
  'https://20ca2.playfabapi.com/Client/LoginWithXbox',
  `${GAME}/session/start`,
  `${GAME}/multiplayer/session/start`
]

run(async () => {
  const mock = example('../mock-microsoft')
  await mock.prints('\n')
  const base = mock.output.trim().replace('serving ', '')
  const [send, sent, faults] = [fetch, [], []]
  globalThis.fetch = async (url, options) => {
    const { pathname, search } = new URL(url)
    const reply = await send(base + pathname + search, options)
    sent.push({ url, options })
    if (!reply.ok) faults.push(reply.headers.get('x-fault'))
    return reply
  }

  const codes = []
  const options = { flow: 'sisu', authTitle: 'mock-client', deviceType: 'Nintendo' }
  const flow = new Authflow('Alex', path.join(process.env.SCRATCH, 'tokens'), options, code => codes.push(code.user_code))
  const { publicKey } = crypto.generateKeyPairSync('ec', { namedCurve: 'P-384' })
  const cpk = publicKey.export({ format: 'der', type: 'spki' }).toString('base64')
  const token = await flow.getMinecraftBedrockMultiplayerToken(cpk, { version: game })
  await flow.msa.refreshTokens()
  assert.deepEqual(sent.map(({ url }) => url).filter(url => url !== REFRESH), STEPS)
  assert.deepEqual([codes, faults], [['ABCD1234'], []])

  const [header, claims, signature] = token.split('.')
  const { keys: [key] } = await (await send(`${base}/keys`)).json()
  assert.ok(crypto.verify('sha256', Buffer.from(`${header}.${claims}`), { key, format: 'jwk' }, Buffer.from(signature, 'base64url')))
  const account = JSON.parse(Buffer.from(claims, 'base64url').toString())
  assert.deepEqual([account.cpk, account.xname], [cpk, 'Alex'])

  const signed = sent.find(({ url }) => url === DEVICE).options
  await fetch(DEVICE, { ...signed, body: signed.body.replace('Nintendo', 'Android') })
  assert.deepEqual(faults, ['the signature is wrong'])
  return `prismarine-auth, our mock of Microsoft: ${STEPS.length} steps and a refresh`
})
