// libdatachannel, which Geyser uses, as a WebRTC library for npm's `nethernet`.

const polyfill = require('node-datachannel/polyfill')

class RTCPeerConnection extends polyfill.RTCPeerConnection {
  /** It offers a candidate on loopback only if it is bound there. */
  constructor (configuration) {
    super({ ...configuration, bindAddress: '127.0.0.1' })
  }
}

module.exports = { ...polyfill, RTCPeerConnection }
