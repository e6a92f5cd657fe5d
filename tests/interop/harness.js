// What the runs share: the examples as processes, and bedrock-protocol's client and server.

const assert = require('node:assert/strict')
const { spawn } = require('node:child_process')
const crypto = require('node:crypto')
const { once } = require('node:events')
const os = require('node:os')
const path = require('node:path')
const readline = require('node:readline')

const [game, transport] = process.argv.slice(2)
const isRakNet = transport === 'RakNet'
if (!isRakNet) require('./nethernet')
const bedrock = require('bedrock-protocol')

const data = require('minecraft-data')('bedrock_' + game)
const options = { host: '127.0.0.1', version: game, offline: true, raknetBackend: 'raknet-native', connectTimeout: 60_000 }
const children = []

/** Runs `body`, prints what it returns, and exits. */
function run (body) {
  assert.deepEqual(Object.keys(os.networkInterfaces()), ['lo'], 'start this through tests/interop/run')
  const end = (status, message) => {
    children.forEach(child => child.kill())
    console.log(message)
    // raknet-native's threads can keep a process from ending in the ordinary way.
    process.reallyExit(status)
  }
  const fail = error => end(1, [...children.map(child => child.output), error.stack ?? error].join('\n'))
  process.on('uncaughtException', fail)
  setTimeout(() => fail('timed out'), 120_000)
  body().then(summary => end(0, summary), fail)
}

/** Starts an example. A line on its stderr fails the run, unless `warns` is waiting for it. */
function example (name, ...args) {
  const [program, ...rest] = isRakNet ? ['raknet', name, ...args] : [name, ...args]
  const child = spawn(path.join(process.env.EXAMPLES, program), rest, { cwd: process.env.SCRATCH, stdio: ['ignore', 'pipe', 'pipe'] })
  child.output = ''
  child.stdout.on('data', text => { child.output += text })
  const awaited = []
  readline.createInterface({ input: child.stderr }).on('line', line => {
    const warning = awaited.shift()
    assert.ok(warning && line.startsWith(warning.start), `${name}: ${line}`)
    warning.resolve()
  })
  child.warns = start => new Promise(resolve => awaited.push({ start, resolve }))
  child.prints = async text => {
    while (!child.output.includes(text)) await once(child.stdout, 'data')
  }
  children.push(child)
  return child
}

/** Keeps the packets that a peer receives, and gives a function that takes the next with a name. */
function inbox (peer) {
  const packets = []
  let wake = () => {}
  peer.on('packet', ({ data, metadata, fullBuffer }) => {
    packets.push({ ...data, unread: fullBuffer.length - metadata.size })
    wake()
  })
  return async name => {
    for (;;) {
      const index = packets.findIndex(packet => packet.name === name)
      if (index >= 0) {
        const [packet] = packets.splice(index, 1)
        assert.equal(packet.unread, 0, `bytes left over in ${name}`)
        return packet.params
      }
      await new Promise(resolve => { wake = resolve })
    }
  }
}

/** A packet that the client cannot decode is an `error` event, which fails the run. */
function client (port, more = {}) {
  const peer = bedrock.createClient({ ...options, port, username: 'Steve', skipPing: true, followPort: false, conLog: null, ...more })
  peer.on('kick', packet => assert.fail(`kicked: ${packet.message}`))
  return { peer, next: inbox(peer) }
}

/** Listens, and gives the first player to connect. `raw` has the bytes of each packet from it. */
async function server (port) {
  const listener = new bedrock.Server({ ...options, port })
  await listener.listen()
  const connected = new Promise(resolve => listener.once('connect', peer => {
    const [raw, read] = [[], peer.readPacket.bind(peer)]
    peer.readPacket = bytes => { raw.push(bytes); read(bytes) }
    peer.disconnect = reason => assert.fail(`the server gave up on its player: ${reason}`)
    resolve({ peer, raw, next: inbox(peer) })
  }))
  return { connected }
}

/** The value of one of bedrock-protocol's types with everything zero, empty or absent. */
function blank (type) {
  const [kind, inner] = Array.isArray(type) ? type : [type]
  if (kind === 'container') return Object.fromEntries(inner.map(field => [field.name, blank(field.type)]))
  if (kind === 'mapper') return Object.values(inner.mappings)[0]
  const leaves = {
    array: [],
    bool: false,
    nbt: { type: 'compound', name: '', value: {} },
    option: undefined,
    pstring: '',
    switch: undefined,
    uuid: '00000000-0000-0000-0000-000000000000'
  }
  if (kind in leaves) return leaves[kind]
  if (kind.endsWith('64')) return 0n
  const named = data.protocol.types[kind]
  return named && named !== 'native' ? blank(named) : 0
}

const write = (peer, name, fields) => peer.write(name, { ...blank('packet_' + name), ...fields })
const say = (peer, sender, message) => write(peer, 'text', { category: 'authored', type: 'chat', source_name: sender, message })

/** Takes a player of `server` from the end of its login to its spawn, as actor 42 with the name tag "Tagged". */
async function spawnPlayer ({ peer, next }) {
  await next('client_to_server_handshake')
  assertEncryption(peer)
  write(peer, 'resource_packs_info')
  await next('resource_pack_client_response')
  write(peer, 'resource_pack_stack')
  assert.equal((await next('resource_pack_client_response')).response_status, 'completed')
  write(peer, 'start_game', { runtime_entity_id: 42n, world_name: 'From Node', player_position: { x: 1.5, y: 70, z: -3 } })
  write(peer, 'item_registry')
  const { chunk_radius: radius } = await next('request_chunk_radius')
  write(peer, 'chunk_radius_update', { chunk_radius: radius })
  write(peer, 'play_status', { status: 'player_spawn' })
  assert.equal((await next('set_local_player_as_initialized')).runtime_entity_id, 42n)
  write(peer, 'set_entity_data', { runtime_entity_id: 42n, metadata: [nameTag('Tagged')] })
}

/** The game encrypts on RakNet only. */
const assertEncryption = peer => assert.equal(Boolean(peer.encryptionEnabled), isRakNet)

const nameTag = value => ({ key: 'nametag', type: 'string', legacy_type: 4, value })

/** Asserts the fields that `expected` has. */
function assertFields (actual, expected) {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map(key => [key, actual[key]])), expected)
}

/** 1 MiB of text that hardly compresses. */
const mebibyte = () => crypto.randomBytes(3 << 18).toString('base64')

module.exports = {
  game, isRakNet, protocol: data.version.version, run, example, client, server, blank, write, say, spawnPlayer, nameTag,
  assertEncryption, assertFields, mebibyte
}
