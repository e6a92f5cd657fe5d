// What bedrock-protocol's client does in the `lobby` example, whether or not a proxy stands between them.

const assert = require('node:assert/strict')
const crypto = require('node:crypto')
const { assertFields, blank, client, write } = require('./harness')

const PACK = '5f0c3c0e-6d0a-4b53-9a55-0d6f1c2b7e41'
// The hashes of block states in CloudburstMC/Data, as the signed numbers that bedrock-protocol reads.
const [AIR, DIRT] = [-604749536, -2108756090]

/**
 * The game writes a UUID as two little-endian halves, and bedrock-protocol shows its bytes as they come.
 * @param {string} shown
 */
function realUuid (shown) {
  const hex = Buffer.from(shown.replaceAll('-', ''), 'hex').swap64().toString('hex')
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

/**
 * @param {import('bedrock-protocol').Client} peer
 * @param {string} command
 */
function command (peer, command) {
  const origin = { type: 'player', uuid: '00000000-0000-0000-0000-000000000000', request_id: '', player_entity_id: 0n }
  write(peer, 'command_request', { command, origin, version: 'latest' })
}

/**
 * Joins, and downloads the pack, which bedrock-protocol would otherwise say that it has.
 * @param {number} port
 */
async function joinWithPack (port) {
  const { peer, next } = client(port)
  const send = peer.write.bind(peer)
  let finish
  peer.write = (name, fields) => {
    if (name !== 'resource_pack_client_response' || finish) return send(name, fields)
    finish = () => send(name, fields)
  }
  const [offered] = (await next('resource_packs_info')).texture_packs
  assert.deepEqual([realUuid(offered.uuid), offered.version], [PACK, '1.0.0'])
  const name = `${PACK}_1.0.0`
  send('resource_pack_client_response', { response_status: 'send_packs', response_status_name: 'downloading', resourcepackids: [name] })
  const { hash } = await next('resource_pack_data_info')
  send('resource_pack_chunk_request', { pack_id: name, chunk_index: 0 })
  const { payload } = await next('resource_pack_chunk_data')
  assert.deepEqual(crypto.createHash('sha256').update(payload).digest(), hash)
  assert.ok(payload.includes('texts/en_US.lang'))
  finish()
  return { peer, next }
}

/**
 * @param {import('bedrock-protocol').Client} peer
 * @param {number} x
 * @param {object} [more]
 */
function input (peer, x, more) {
  const present = ['transaction', 'item_stack_request', 'block_action', 'vehicle_rotation', 'predicted_vehicle']
  const flags = Object.fromEntries(present.map(name => [`${name}_presence`, true]))
  write(peer, 'player_auth_input', { ...flags, position: { x, y: 65.62, z: 0.5 }, input_data: [], ...more })
}

/**
 * Takes dirt from the creative inventory, places it, and breaks the grass beside it.
 * @param {ReturnType<typeof client>} player
 */
async function build ({ peer, next }) {
  const dirt = (await next('creative_content')).items.find(entry => entry.item.block_runtime_id === DIRT)
  const slot = (kind, index, id) => ({ slot_type: { container_id: kind }, slot: index, stack_id: id })
  const actions = [
    { type_id: 'craft_creative', legacy_type_id: 14, item_id: dirt.entry_id, times_crafted: 1 },
    { type_id: 'place', legacy_type_id: 1, count: 64, source: slot('creative_output', 50, -1), destination: slot('hotbar', 2, 0) }
  ]
  write(peer, 'item_stack_request', { requests: [{ request_id: -1, actions, custom_names: [], cause: 'chat_public' }] })
  const [response] = (await next('item_stack_response')).responses
  assertFields(response, { status: 'ok', request_id: -1 })
  assertFields(response.containers[0].slots[0], { slot: 2, count: 64 })

  const extra = { has_nbt: 'false', can_place_on: [], can_destroy: [] }
  const held = { ...blank('ItemV4'), network_id: dirt.item.network_id, count: 64, block_runtime_id: DIRT, extra }
  const click = { block_position: { x: 3, y: 63, z: 3 }, face: 1, hotbar_slot: 2, held_item: held, client_prediction: 'success' }
  const use = { transaction_type: 'item_use', actions: [], transaction_data: { ...blank('TransactionUseItem'), ...click } }
  write(peer, 'inventory_transaction', { transaction: { ...blank('Transaction'), ...use } })
  assertFields(await next('update_block'), { position: { x: 3, y: 64, z: 3 }, block_runtime_id: DIRT })
  input(peer, 0.5, { block_action: [{ action: 'predict_break', position: { x: 4, y: 63, z: 3 }, face: 1 }] })
  assertFields(await next('update_block'), { position: { x: 4, y: 63, z: 3 }, block_runtime_id: AIR })
}

/**
 * Does all that the lobby has, and gives the player, who is still there.
 * @param {number} port
 */
async function play (port) {
  const { peer, next } = await joinWithPack(port)
  assertFields(await next('start_game'), { runtime_entity_id: 1n, player_gamemode: 'creative' })
  assertFields(await next('set_display_objective'), { display_slot: 'sidebar', display_name: 'Lobby' })
  assertFields((await next('set_score')).entries[0], { custom_name: 'Players', score: 1 })
  await build({ peer, next })

  const other = client(port, { username: 'Alex' })
  assertFields(await next('add_player'), { username: 'Alex', runtime_id: 2n })
  assertFields((await next('set_score')).entries[0], { score: 2 })
  await other.next('player_list')
  const [steve] = (await other.next('player_list')).records
  const sent = JSON.parse(Buffer.from(peer.clientUserChain.split('.')[1], 'base64url'))
  assert.deepEqual([steve.username, realUuid(steve.uuid)], ['Steve', peer.profile.uuid])
  assert.ok(steve.skin_data.skin_data.data.equals(Buffer.from(sent.SkinData, 'base64')), 'the skin changed')

  input(peer, 400.5)
  assertFields(await other.next('move_player'), { runtime_id: 1, position: { x: 400.5, y: Math.fround(65.62), z: 0.5 } })
  while ((await next('level_chunk')).x !== 400 / 16 + 8);

  command(peer, '/menu')
  const form = await next('modal_form_request')
  assert.deepEqual(JSON.parse(form.data).buttons[0], { text: 'The spawn' })
  write(peer, 'modal_form_response', { form_id: form.form_id, has_response_data: true, data: '0\n' })
  assertFields(await next('move_player'), { runtime_id: 1, position: { x: 0.5, y: Math.fround(65.62), z: 0.5 } })
  return { peer, next, other }
}

module.exports = { command, input, play }
