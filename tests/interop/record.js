// bedrock-protocol's client joins its server through `bedrock-net record`, and the inspector reads the recording back.

const assert = require('node:assert/strict')
const { execFileSync } = require('node:child_process')
const { once } = require('node:events')
const path = require('node:path')
const { client, example, game, mebibyte, run, say, server, spawnPlayer } = require('./harness')

// The ids of NetworkSettings and its request, Login, and the two handshakes.
const LOGIN = [143, 193, 1, 3, 4]
const LOGIN_SUCCESS = '0200000000'

const inspector = path.join(process.env.EXAMPLES, '../bedrock-inspect')
/** @type {(args: string[], input?: string) => string} */
const inspect = (args, input) => execFileSync(inspector, args, { input, encoding: 'utf8', maxBuffer: 1 << 26 })

/**
 * @param {string} file
 * @param {string} direction
 * @returns {Buffer[]}
 */
function recorded (file, direction) {
  const lines = inspect(['encode'], inspect(['decode', '--json', '--direction', direction, file])).trimEnd().split('\n')
  return lines.map(line => Buffer.from(line, 'hex'))
}

/**
 * @param {Buffer[]} packets
 * @returns {string[]} Those after the login, as hex.
 */
function afterLogin (packets) {
  const isLogin = bytes => LOGIN.includes(bytes[0]) && (bytes[0] < 0x80 || bytes[1] === 1)
  return packets.filter(bytes => !isLogin(bytes)).map(bytes => bytes.toString('hex')).filter(hex => hex !== LOGIN_SUCCESS)
}

run(async () => {
  const file = path.join(process.env.SCRATCH, `${game}.rec`)
  const { connected } = await server(19132)
  const recorder = example('../bedrock-net', 'record', '127.0.0.1:19132', file)
  await recorder.prints('listening on 127.0.0.1:19134')
  const { peer, next } = client(19134)
  const received = []
  peer.on('packet', ({ fullBuffer }) => received.push(fullBuffer))
  const player = await connected

  await spawnPlayer(player)
  peer.sendBuffer(Buffer.of(0xff, 0x07, 0x80, 0x00, 0xa7), true)
  say(peer, 'Steve', mebibyte())
  await player.next('text')
  say(player.peer, 'Node', 'héllo 😀')
  await next('text')
  const [serverbound, clientbound] = [afterLogin(player.raw), afterLogin(received)]
  recorder.kill()
  await once(recorder, 'exit')

  assert.ok(serverbound.length >= 6 && clientbound.length >= 8, 'too few packets passed')
  const [sent, got] = [recorded(file, 'serverbound'), recorded(file, 'clientbound')]
  assert.deepEqual([sent[0][0], got[0][0]], [193, 143], 'it starts with the first packets of the login')
  assert.deepEqual(afterLogin(sent).slice(0, serverbound.length), serverbound)
  assert.deepEqual(afterLogin(got), clientbound)
  return `their client, our recorder, their server: ${serverbound.length + clientbound.length} packets read back`
})
