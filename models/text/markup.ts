// The markup of Hermes and Qwen, LFM2, Llama, Mistral, Granite and Phi, as sources of patterns.

export const openingTag = String.raw`<(?:tool_calls?|function_calls?|TOOLCALL)>|<\|(?:tool_call_start|tool_calls?|python_tag|python_start)\|>|\[TOOL_CALLS\]`;
export const closingTag = String.raw`</(?:tool_calls?|function_calls?|TOOLCALL|function)>|<\|(?:tool_call_end|/tool_calls?|python_end|eom_id|eot_id|im_end)\|>`;
export const functionTag = '<function=';
/** The label of a fence that holds calls. */
export const callLanguage = '(?:tool|function)(?:[_-]?(?:calls?|code|use))?';
export const thinkingStart = String.raw`<think(?:ing)?>|\[THINK\]`;
export const thinkingEnd = String.raw`</think(?:ing)?>|\[/THINK\]`;
export const responseTag = '<tool_response';

/** In any script, and as long as a tool's name may be. */
export const name = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$.-]{0,254}`;
export const objectStart = String.raw`\{\s*(?:["']|name\s*:)`;
