// The `server` example on a wildcard address, which must offer its interfaces' addresses, and reply from the address
// that each player sent to.

const assert = require('node:assert/strict')
const { execFileSync } = require('node:child_process')
const { once } = require('node:events')
const http = require('node:http')
const os = require('node:os')
const { text } = require('node:stream/consumers')
const { assertFields, client, example, run } = require('./harness')

// They are put on the loopback interface of this run's own network.
const [PRIVATE, PUBLIC, PRIVATE_V6] = ['10.9.0.1', '203.0.113.1', 'fd00::1']
const STRANGER = '198.51.100.1'

/**
 * The addresses in the answer to an offer, which is posted as `options` say.
 * @param {string} offer
 * @param {http.RequestOptions} options
 * @returns {Promise<string[]>}
 */
async function offered (offer, options) {
  const [reply] = await once(http.request({ ...options, method: 'POST', path: '/v1/join/1' }).end(offer), 'response')
  const lines = (await text(reply)).match(/^a=candidate:.*/gm)
  return lines.map(line => line.split(' ')[4]).toSorted()
}

run(async () => {
  const hasIpv6 = os.networkInterfaces().lo.some(({ address }) => address === '::1')
  for (const address of [PRIVATE, PUBLIC, STRANGER, ...hasIpv6 ? [PRIVATE_V6] : []]) {
    execFileSync('ip', ['address', 'add', address, 'dev', 'lo'])
  }

  // Keeps the client's offer, and hides a loopback address from it once `isWindows`, as the game there cannot reach one.
  let [offer, isWindows] = ['', false]
  const { fetch } = globalThis
  globalThis.fetch = async (url, request) => {
    if (request.body.startsWith('v=0')) offer = request.body
    const reply = await fetch(url, request)
    return isWindows ? new Response((await reply.text()).replace(/^a=candidate:.* 127\..*\r\n/gm, ''), reply) : reply
  }

  const wildcards = hasIpv6 ? ['0.0.0.0:19132', '[::]:19133'] : ['0.0.0.0:19132']
  for (const [index, wildcard] of wildcards.entries()) {
    const port = 19132 + index
    await example('server', wildcard).prints(`listening on ${wildcard}`)
    for (isWindows of [false, true]) {
      const { next } = client(port, { host: '127.0.0.2' })
      assertFields(await next('text'), { message: 'Welcome, Steve' })
    }

    const all = [PRIVATE, '127.0.0.1', STRANGER, PUBLIC, ...index ? [PRIVATE_V6] : []]
    assert.deepEqual(await offered(offer, { host: '127.0.0.1', port }), all)
    if (index) assert.deepEqual(await offered(offer, { host: '::1', port }), [PRIVATE, STRANGER, PUBLIC, '::1', PRIVATE_V6])

    // A player on the internet learns no private address: not behind NAT, and not by a name that has one.
    const from = { port, localAddress: STRANGER }
    const behindNat = await offered(offer, { ...from, host: PRIVATE, headers: { host: '192.0.2.7' } })
    assert.deepEqual(behindNat, ['192.0.2.7', STRANGER, PUBLIC])
    assert.deepEqual(await offered(offer, { ...from, host: PUBLIC, headers: { host: 'localhost' } }), [STRANGER, PUBLIC])
  }
  if (hasIpv6) await example('hello', '[::1]:19133').prints('heard "hello"')

  return `their client, our server on ${wildcards.join(' and ')}${hasIpv6 ? ', and our bot over IPv6' : ''}`
})
