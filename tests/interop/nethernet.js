// Puts npm's `nethernet`, on libwebrtc, under bedrock-protocol in place of RakNet, and adds the HTTP signalling that it
// lacks. Load it before bedrock-protocol. The run's transport may name another peer: `libdatachannel` or `go-nethernet`.

const assert = require('node:assert/strict')
const { once } = require('node:events')
const http = require('node:http')
const { text } = require('node:stream/consumers')
const { Client, Server, SignalStructure, SignalType } = require('nethernet')
const { checkAnswer, checkIdentity, signAnswer } = require('./identity')

const transport = process.argv[3]
const library = transport === 'libdatachannel' ? require('./libdatachannel') : require('@roamhq/wrtc')
const mock = transport === 'go-nethernet' ? require('./go-nethernet') : undefined

const WEBRTC = { webrtcBackend: 'wrtc', iceServers: [], inactivityTimeoutMs: 60_000, responseTimeoutMs: 60_000, acceptTimeoutMs: 60_000 }

// bedrock-protocol frames its batches for RakNet.
const framed = batch => Buffer.concat([Buffer.of(0xfe), batch])
const unframed = message => message.subarray(1)

class NetherNetClient {
  /**
   * @param {{ host: string, port: number }} address
   * @param {import('bedrock-protocol').Client} owner With `lanId` among its options, it signals over the LAN.
   */
  constructor (address, owner) {
    this.url = `http://${address.host}:${address.port}/v1/join`
    this.owner = owner
  }

  connect () {
    const { owner } = this
    owner.createClientChain(null, true)
    const identity = { privateKey: owner.ecdhKeyPair.privateKey, token: owner.multiplayerToken }
    const client = this.client = new Client(owner.options.lanId ?? 1n, '127.0.0.1', { ...WEBRTC, identity })
    client.webrtc = library
    if (owner.options.lanId === undefined) client.signalHandler = signal => this.post(signal)
    client.on('connected', () => this.onConnected())
    client.on('disconnect', (_, reason) => this.onCloseConnection(reason))
    client.on('encapsulated', batch => this.onEncapsulated({ buffer: framed(batch) }))
    client.connect()
  }

  /** @param {SignalStructure} signal An offer or a candidate, which the game is said to post too. */
  async post (signal) {
    // libdatachannel starts a candidate with `a=`, which the game doesn't.
    const request = { method: 'POST', headers: { 'content-type': 'application/sdp' }, body: signal.data.replace(/^a=/, '') }
    const reply = await fetch(`${this.url}/${this.client.networkId}`, request)
    const body = await reply.text()
    assert.equal(reply.status, 200, body)
    if (signal.type !== SignalType.ConnectRequest) return assert.equal(body, '')
    assert.equal(reply.headers.get('content-type'), 'application/sdp')
    this.client.handleSignal(new SignalStructure(SignalType.ConnectResponse, signal.connectionId, checkAnswer(body), signal.networkId))
  }

  /** @param {Buffer} message */
  sendReliable (message) {
    this.client.send(unframed(message))
  }

  close () {
    this.client.close()
  }
}

class NetherNetServer {
  /**
   * @param {{ host: string, port: number }} address
   * @param {import('bedrock-protocol').Server} owner
   */
  constructor (address, owner) {
    this.address = address
    // Some servers send the protocol as a string.
    this.status = { name: 'Node', protocol: String(owner.options.protocolVersion), version: owner.options.version }
    this.server = new Server(WEBRTC)
    this.server.webrtc = library
    this.server.on('openConnection', connection => {
      connection.sendReliable = message => connection.send(unframed(message))
      this.onOpenConnection(connection)
      connection.early?.forEach(batch => this.onEncapsulated(framed(batch), connection.address))
      connection.isOpen = true
    })
    // The first batch can come before the second channel has opened.
    this.server.on('encapsulated', (batch, address) => {
      const connection = this.server.connections.get(address)
      if (connection.isOpen) this.onEncapsulated(framed(batch), address)
      else connection.early = [...connection.early ?? [], batch]
    })
  }

  async listen () {
    const listener = http.createServer(async (request, reply) => {
      // go-nethernet's status is empty.
      if (request.method === 'GET') return reply.end(mock ? '' : JSON.stringify(this.status))
      assert.equal(request.headers['content-type'], 'application/sdp')
      const id = BigInt(request.url.match(/^\/v1\/join\/(\d+)$/)[1])
      const { idp, bare } = checkIdentity(await text(request))
      const [status, body] = mock?.refusal(idp) ?? [200, await this.answer(id, mock?.readOffer(bare) ?? bare)]
      reply.writeHead(status).end(body)
    })
    await once(listener.listen(this.address.port, this.address.host), 'listening')
  }

  /**
   * @param {bigint} id
   * @param {string} offer
   * @returns {Promise<string>}
   */
  async answer (id, offer) {
    await this.server.handleOffer(new SignalStructure(SignalType.ConnectRequest, id, offer, id), () => {})
    const { rtcConnection } = this.server.connections.get(id)
    while (!rtcConnection.localDescription.sdp.includes('a=candidate:')) await new Promise(resolve => setTimeout(resolve, 20))
    const { sdp } = rtcConnection.localDescription
    return signAnswer(mock?.writeAnswer(sdp) ?? sdp)
  }

  updateAdvertisement () {}
}

const rak = require.resolve('bedrock-protocol/src/rak')
require(rak)
require.cache[rak].exports = () => ({ RakClient: NetherNetClient, RakServer: NetherNetServer })
// DTLS encrypts, so the handshake's key goes unused.
require('bedrock-protocol/src/connection').Connection.prototype.startEncryption = () => {}
const { prototype: player } = require('bedrock-protocol/src/serverPlayer').Player
const { onHandshake } = player
player.onHandshake = function () {
  // It insists on encryption, so it is shown some until it announces the next status.
  this.encryptionEnabled = true
  this.once('status', () => { this.encryptionEnabled = false })
  return onHandshake.call(this)
}
