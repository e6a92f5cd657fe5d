// bedrock-protocol's client joins the `server` example.

const assert = require('node:assert/strict')
const { assertEncryption, assertFields, client, example, mebibyte, protocol, run, say } = require('./harness')

run(async () => {
  const server = example('server')
  await server.prints('listening on 127.0.0.1:19132')
  const { peer, next } = client(19132)

  assert.equal((await next('play_status')).status, 'login_success')
  assertEncryption(peer)
  await server.prints(`"Steve" logged in at ${protocol} `)

  assertFields(await next('start_game'), {
    runtime_entity_id: 1n,
    player_gamemode: 'survival',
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
  assertFields((await next('item_registry')).itemstates[1], { name: 'minecraft:stone', runtime_id: 1 })
  assertFields(await next('biome_definition_list'), { string_list: ['minecraft:plains'] })
  assertFields(await next('chunk_radius_update'), { chunk_radius: 4 })
  assertFields(await next('network_chunk_publisher_update'), { coordinates: { x: 0, y: 65, z: 0 }, radius: 64 })
  assertFields(await next('level_chunk'), { x: 0, z: 0, sub_chunk_count: 24 })
  assertFields((await next('update_attributes')).attributes[0], { name: 'minecraft:movement', current: Math.fround(0.1) })
  assertFields((await next('update_abilities')).abilities[0], { walk_speed: Math.fround(0.1) })
  assertFields((await next('set_entity_data')).metadata[0].value, { affected_by_gravity: true, has_collision: true })
  assert.equal((await next('play_status')).status, 'player_spawn')
  assertFields(await next('text'), { type: 'system', message: 'Welcome, Steve' })

  // Our bot joins, steps, speaks and leaves, and this client sees it all.
  example('hello', '127.0.0.1:19132', '2207', 'hi from the bot')
  assertFields(await next('add_player'), { username: 'Bot', runtime_id: 2n })
  assertFields(await next('move_player'), { runtime_id: 2, position: { x: 1.5, y: Math.fround(65.62), z: 0.5 } })
  assertFields(await next('text'), { source_name: 'Bot', message: 'hi from the bot' })
  assertFields(await next('remove_entity'), { entity_id_self: 2n })

  peer.sendBuffer(Buffer.alloc(0), true)
  await server.warns('"Steve" sent a bad packet: Packet.header')
  say(peer, 'Nobody', 'héllo 😀')
  assertFields(await next('text'), { type: 'chat', source_name: 'Steve', message: 'héllo 😀' })
  // The game would disconnect on the first of these, so only the second is passed on.
  const longest = mebibyte().slice(0, 65_536)
  say(peer, 'Steve', mebibyte())
  say(peer, 'Steve', longest)
  assert.ok((await next('text')).message === longest, 'the longest chat message changed')

  return 'their client, our server: login, StartGame, registries, chunks, another player, an empty packet, chat, and 1 MiB to the server'
})
