// bedrock-protocol's client joins the `server` example.

const assert = require('node:assert/strict')
const { assertFields, client, example, mebibyte, nameTag, protocol, run, say } = require('./harness')

run(async () => {
  const server = example('server')
  await server.prints('listening on 127.0.0.1:19132')
  const { peer, next } = client(19132)

  assert.equal((await next('play_status')).status, 'login_success')
  assert.ok(peer.encryptionEnabled)
  await server.prints(`"Steve" logged in at ${protocol} `)

  assertFields(await next('start_game'), {
    runtime_entity_id: 7n,
    player_gamemode: 'creative',
    player_position: { x: 0.5, y: Math.fround(65.62), z: 0.5 },
    dimension: 'overworld',
    generator: 2,
    difficulty: 2,
    spawn_position: { x: 0, y: 64, z: 0 },
    permission_level: 'member',
    server_chunk_tick_range: 4,
    game_version: '*',
    world_name: 'Flat world',
    server_authoritative_inventory: true,
    block_network_ids_are_hashes: true
  })
  assertFields(await next('chunk_radius_update'), { chunk_radius: 4 })
  assertFields(await next('level_chunk'), { x: -4, z: -4, sub_chunk_count: 8 })
  assert.equal((await next('play_status')).status, 'player_spawn')

  const actor = await next('set_entity_data')
  assert.deepEqual([actor.runtime_entity_id, actor.metadata.length], [7n, 1])
  assertFields(actor.metadata[0], nameTag('Steve'))

  assertFields(await next('text'), { type: 'system', message: 'Welcome, Steve' })
  peer.sendBuffer(Buffer.alloc(0), true)
  await server.warns('skipped a packet')
  say(peer, 'Nobody', 'héllo 😀')
  assertFields(await next('text'), { type: 'chat', source_name: 'Steve', message: 'héllo 😀' })
  const large = mebibyte()
  say(peer, 'Steve', large)
  assert.ok((await next('text')).message === large, 'the 1 MiB packet changed')

  return 'their client, our server: encrypted login, StartGame, chunks, name tag, an empty packet, chat and 1 MiB both ways'
})
