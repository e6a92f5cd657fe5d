// bedrock-protocol's client is moved by the `proxy` example between two `server` examples, at their newest version.

const assert = require('node:assert/strict')
const { assertFields, client, example, run, say, write } = require('./harness')

const SERVERS = ['127.0.0.1:19140', '127.0.0.1:19141']

run(async () => {
  const servers = SERVERS.map(address => example('server', address))
  await Promise.all(servers.map(server => server.prints('listening')))
  // The bot takes the first id of the second server, so that the player has another there.
  await example('bot', SERVERS[1]).prints('heard "hello"')
  await example('proxy', '127.0.0.1:19134', ...SERVERS).prints('listening')

  const { peer, next } = client(19134)
  assertFields(await next('start_game'), { runtime_entity_id: 1n })
  assertFields(await next('update_attributes'), { runtime_entity_id: 1n })
  assertFields(await next('text'), { message: 'Welcome, Steve' })

  const origin = { type: 'player', uuid: '00000000-0000-0000-0000-000000000000', request_id: '', player_entity_id: 0n }
  write(peer, 'command_request', { command: '/next', origin, version: 'latest' })
  assert.equal(BigInt((await next('move_player')).runtime_id), 1n)
  assertFields(await next('update_attributes'), { runtime_entity_id: 1n })
  assertFields(await next('text'), { message: 'Welcome, Steve' })
  await servers[0].prints('"Steve" left')
  say(peer, 'Steve', 'moved')
  assertFields(await next('text'), { message: 'moved' })

  return 'their client, our proxy, two of our servers: the player moves and keeps its id'
})
