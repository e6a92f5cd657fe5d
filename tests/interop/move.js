// bedrock-protocol's client plays in one `lobby` example behind the `proxy` example, and is moved to another. Both
// speak only 2225, so the proxy translates for an older game.

const assert = require('node:assert/strict')
const { assertFields, example, run } = require('./harness')
const { command, input, play } = require('./play')

const SERVERS = ['127.0.0.1:19140', '127.0.0.1:19141']

run(async () => {
  const proxy = example('proxy', '127.0.0.1:19134', ...SERVERS, '--unmapped')
  await proxy.prints('\n')
  const key = proxy.output.trim().split(' ').pop()
  const servers = SERVERS.map(address => example('lobby', address, `--proxy=${key}`, '--only=2225'))
  await Promise.all(servers.map(server => server.prints('listening')))
  // The proxy first tries each player's own version.
  servers.forEach(server => [1, 2].forEach(() => server.warns('refused')))

  const { peer, next, other } = await play(19134)
  assert.deepEqual((await next('available_commands')).command_data.map(it => it.name), ['menu', 'next'])

  // The other player takes the first id of the second server, so that this one has another there.
  command(other.peer, '/next')
  assertFields(await next('remove_entity'), { entity_id_self: 2n })
  assertFields((await next('set_score')).entries[0], { score: 1 })
  command(peer, '/menu')
  await next('modal_form_request')
  command(peer, '/next')
  await next('clientbound_close_form')
  assertFields((await next('set_score')).entries[0], { entry_type: 'remove' })
  assertFields(await next('remove_objective'), { objective_name: 'lobby' })
  assert.deepEqual([(await next('change_dimension')).dimension, (await next('change_dimension')).dimension], [1, 0])
  assertFields(await next('move_player'), { runtime_id: 1 })
  assertFields(await next('add_player'), { username: 'Alex', runtime_id: 2n })
  assertFields((await next('set_score')).entries[0], { score: 2 })

  // Its answer to the proxy's `NetworkStackLatency` is queued, and must go first.
  peer._tick()
  input(peer, 9.5)
  while ((await other.next('move_player')).position.x !== 9.5);

  return 'their client, our proxy, two of our lobbies: all that the lobby has, and a move that leaves nothing behind'
})
