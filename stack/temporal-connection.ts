import { Client, Connection, isGrpcServiceError, WorkflowNotFoundError } from '@temporalio/client';
import { CountersignError } from '../core/base/errors.js';
import { loadCodecs } from './data-converter.js';
import { retryUntil } from './retries.js';
import type { Settings } from './settings.js';
import { explain } from './temporal-errors.js';

const connectTimeoutMs = 5000;
export const requestTimeoutMs = 10_000;
/** One page may hold most of a history, which Temporal allows 50 MiB. gRPC's own limit is 4 MiB. */
const maxResponseBytes = 64 * 1024 * 1024;
const grpcNotFound = 5;

/** A connection to one namespace, on which each request has a deadline and each failure names its remedy. */
export class TemporalConnection {
  private constructor(
    readonly connection: Connection,
    readonly client: Client,
    readonly settings: Settings['temporal'],
    private readonly closing: AbortController,
  ) {}

  static async open(settings: Settings['temporal']): Promise<TemporalConnection> {
    const { connectionOptions, namespace } = settings;
    const dataConverter = { payloadCodecs: await loadCodecs(settings.dataConverter) };
    // gRPC's own backoff grows to two minutes, which would outlast a restart of the server many times over.
    const channelArgs = {
      'grpc.initial_reconnect_backoff_ms': 100,
      'grpc.max_reconnect_backoff_ms': 1000,
      'grpc.max_receive_message_length': maxResponseBytes,
    };
    const closing = new AbortController();
    const interceptors = [retryUntil(closing.signal)];
    const connection = Connection.lazy({
      ...connectionOptions,
      channelArgs,
      interceptors,
      connectTimeout: connectTimeoutMs,
    });
    try {
      await connection.ensureConnected();
      return new TemporalConnection(
        connection,
        new Client({ connection, namespace, dataConverter }),
        settings,
        closing,
      );
    } catch (error) {
      closing.abort();
      await connection.close();
      throw error instanceof CountersignError ? error : explain(settings, error);
    }
  }

  /** Gives nothing if there is no such workflow. */
  async request<Value>(send: () => Promise<Value>, timeoutMs = requestTimeoutMs): Promise<Value | undefined> {
    try {
      return await this.connection.withDeadline(Date.now() + timeoutMs, send);
    } catch (error) {
      if (error instanceof WorkflowNotFoundError) return undefined;
      throw explain(this.settings, error);
    }
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.connection.close();
  }
}

export function isNotFound(error: unknown): boolean {
  return isGrpcServiceError(error) && error.code === grpcNotFound;
}
