// npm's `nethernet` finds the `server` example by LAN discovery, and carries bedrock-protocol's client to a spawn.

const assert = require('node:assert/strict')
const { once } = require('node:events')
const { Client } = require('nethernet')
const { assertFields, client, example, run } = require('./harness')

run(async () => {
  const server = example('server', '--lan')
  await server.prints('listening on 127.0.0.1:19132')
  const [pong] = await once(new Client(0n, '127.0.0.1'), 'pong')

  // Form 7: the name, protocol 2225, the game, the level, 1 of 1,000 players, survival, the four terms and a nonce.
  const head = Buffer.from('\x07\x0eBedrock server\xe2\x22\x071.26.60\x05World\x02\xd0\x0f\x00\x00\x00\x01\x01\x10', 'latin1')
  assert.match(pong.data, new RegExp(`^${head.toString('hex')}(3[0-9]|6[1-6]){16}08$`))

  // Nothing listens on this port, so only the LAN can carry the offer.
  const { next } = client(1, { lanId: BigInt(pong.sender_id) })
  assertFields(await next('start_game'), { world_name: 'Flat world' })
  assertFields(await next('text'), { message: 'Welcome, Steve' })

  return 'their client finds our server by LAN discovery, signals over the LAN, and spawns'
})
