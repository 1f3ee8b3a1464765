export interface PlannedCall {
  /** Names the call in the journal, whatever id the product gives it. */
  label: string;
  kind: string;
  gate: string;
  takes: number;
  /** Whether an agentic tool makes it, in the model's place. */
  isSubAction?: boolean;
  /** For a part of a parcel, the call that reverses it. */
  undo?: PlannedCall;
}

export interface PlannedTurn {
  id: string;
  conversationId: string;
  agent: 'waiting' | 'telling' | 'reading' | 'shop' | 'forgetful' | 'background' | 'equipped';
  tenant?: string;
  steps: PlannedCall[][];
  cancelAfter?: number;
  /** The turn of a sub-agent, which the first step begins by handing work to. */
  delegated?: PlannedTurn;
  /** For a dispute, which has no planned steps. Its people may first wait for a deploy. */
  story?: string;
  deployed?: Promise<void>;
  /** For an errand, which has a conversation of its own, and how it is asked for. */
  errand?: string;
  way?: 'turn' | 'background' | 'submitted' | 'gateway' | 'caller';
}
