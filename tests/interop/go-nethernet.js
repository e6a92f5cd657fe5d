// Signalling in the way of go-nethernet, which gophertunnel and Dragonfly use, as it was in August 2026. This is a mock:
// libwebrtc carries the connection.

/**
 * The status and the body with which an offer is refused, if it is.
 * @param {{ domain: string }} idp
 * @returns {[number, string] | undefined}
 */
const refusal = idp => idp.domain ? undefined : [400, 'Negotiation failed with error code: 13']

/**
 * Makes libwebrtc answer with the mid 0, whatever was offered. It also drops the candidates, as if the dialer were behind
 * NAT, so that only a dialer that understands those of the answer connects.
 * @param {string} sdp
 * @returns {string}
 */
const readOffer = sdp => sdp
  .replace(/^a=mid:.*/m, 'a=mid:0')
  .replace(/^a=group:BUNDLE .*/m, 'a=group:BUNDLE 0')
  .replaceAll(/^a=candidate:.*\r\n/gm, '')

/**
 * Gives each candidate go-nethernet's extensions, in its order.
 * @param {string} sdp
 * @returns {string}
 */
function writeAnswer (sdp) {
  const [, ufrag] = sdp.match(/^a=ice-ufrag:(.*)/m)
  return sdp.replaceAll(/^(a=candidate:.* typ host).*/gm, `$1 generation 0 ufrag ${ufrag} network-id 0 network-cost 0`)
}

module.exports = { readOffer, refusal, writeAnswer }
