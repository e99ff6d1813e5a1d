export { connectAgent, type AgentConnection, type AgentOptions } from './agent.ts';
export { CallTable, type CallContext, type CallHandlers, type CallReply } from './calls.ts';
export { connect, type ConnectOptions, type Connection, type SocketLike } from './connection.ts';
export { BridgeFailure, fail, toFailure } from './failure.ts';
export { isLoopback, reachesLocalPort, webUrl } from './origins.ts';
export { mac, randomId } from './secrets.ts';
