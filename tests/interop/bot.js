// The `hello` example joins bedrock-protocol's server.

const assert = require('node:assert/strict')
const { once } = require('node:events')
const { assertFields, example, game, mebibyte, protocol, run, say, server, spawnPlayer } = require('./harness')

run(async () => {
  const { connected } = await server(19132)
  const bot = example('hello', '127.0.0.1:19132', game, 'héllo 😀')
  const ended = once(bot, 'close')
  const player = await connected

  await spawnPlayer(player)
  assert.deepEqual([player.peer.profile.name, player.peer.version], ['Bot', protocol])
  assertFields(player.peer.skinData, { ServerAddress: '127.0.0.1:19132', ThirdPartyName: 'Bot', SkinImageWidth: 64 })
  assertFields(await player.next('text'), { type: 'chat', source_name: 'Bot', message: 'héllo 😀' })
  const large = mebibyte()
  say(player.peer, 'Node', large)
  say(player.peer, 'Node', 'you said héllo 😀')

  assert.deepEqual(await ended, [0, null])
  assert.deepEqual(bot.output.replace(large, 'LARGE').split('\n'), [
    'joined "From Node" at Vec3 { x: 1.5, y: 70.0, z: -3.0 }',
    'actor 42 has the name tag "Tagged"',
    'heard "LARGE"',
    'heard "you said héllo 😀"',
    ''
  ])

  return 'our bot, their server: login, StartGame, name tag, chat both ways, 1 MiB to the bot'
})
