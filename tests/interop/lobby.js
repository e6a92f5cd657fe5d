// bedrock-protocol's client plays in the `lobby` example.

const assert = require('node:assert/strict')
const { example, run } = require('./harness')
const { play } = require('./play')

run(async () => {
  await example('lobby').prints('listening on 127.0.0.1:19132')
  const { next } = await play(19132)
  assert.deepEqual((await next('available_commands')).command_data.map(it => it.name), ['menu'])

  return 'their client, our lobby: a pack, a scoreboard, the creative inventory, building, skins, terrain, a command and a form'
})
