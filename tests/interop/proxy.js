// bedrock-protocol's client joins its server through the `relay` example.

const assert = require('node:assert/strict')
const { assertEncryption, assertFields, client, example, mebibyte, nameTag, run, say, server, spawnPlayer } = require('./harness')

// The header of the proxy's own packet, id 250.
const PLAYER_ADDRESS = Buffer.of(0xfa, 0x01)

run(async () => {
  const { connected } = await server(19132)
  const proxy = example('relay')
  await proxy.prints('listening on 127.0.0.1:19134')
  const { peer, next } = client(19134, { skinData: { FromTheFuture: { list: [1, 'two'] } } })
  const player = await connected

  await spawnPlayer(player)
  assertEncryption(peer)
  assert.equal(player.peer.profile.name, 'Steve')
  assert.deepEqual(player.peer.skinData, JSON.parse(Buffer.from(peer.clientUserChain.split('.')[1], 'base64url')))
  assertFields(await next('start_game'), { runtime_entity_id: 42n, world_name: 'From Node' })
  assertFields((await next('set_entity_data')).metadata[0], nameTag('Tagged'))

  peer.sendBuffer(Buffer.alloc(0), true)
  await proxy.warns('skipped a packet')

  // An id that no version has, and an address that the client makes up.
  const unknown = Buffer.of(0xff, 0x07, 0x80, 0x00, 0xa7)
  peer.sendBuffer(unknown, true)
  peer.sendBuffer(Buffer.concat([PLAYER_ADDRESS, Buffer.from('\x09192.0.2.1\0\0')]), true)
  say(peer, 'Steve', 'héllo 😀')
  assertFields(await player.next('text'), { source_name: 'Steve', message: '[proxied] héllo 😀' })
  assert.ok(player.raw.some(bytes => bytes.equals(unknown)), 'the unknown packet changed')
  const addresses = player.raw.filter(bytes => bytes.subarray(0, 2).equals(PLAYER_ADDRESS))
  assert.deepEqual(addresses.map(bytes => bytes.subarray(2, -2).toString()), ['\x09127.0.0.1'])

  const large = mebibyte()
  say(peer, 'Steve', large)
  assert.ok((await player.next('text')).message === `[proxied] ${large}`, 'the 1 MiB packet to the server changed')
  say(player.peer, 'Node', large)
  assert.ok((await next('text')).message === large, 'the 1 MiB packet to the client changed')

  return 'their client, our proxy, their server: client data, empty, raw and custom packets, rewritten chat, 1 MiB both ways'
})
