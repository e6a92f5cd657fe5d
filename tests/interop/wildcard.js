// The `server` example on a wildcard address, which must reply from the address that each player sent to.

const os = require('node:os')
const { assertFields, client, example, run } = require('./harness')

run(async () => {
  const hasIpv6 = os.networkInterfaces().lo.some(({ address }) => address === '::1')
  const wildcards = hasIpv6 ? ['0.0.0.0:19132', '[::]:19133'] : ['0.0.0.0:19132']
  for (const [index, wildcard] of wildcards.entries()) {
    await example('server', wildcard).prints(`listening on ${wildcard}`)
    const { next } = client(19132 + index, { host: '127.0.0.2' })
    assertFields(await next('text'), { message: 'Welcome, Steve' })
  }
  if (hasIpv6) await example('bot', '[::1]:19133').prints('heard "hello"')

  return `their client, our server on ${wildcards.join(' and ')}${hasIpv6 ? ', and our bot over IPv6' : ''}`
})
