# Hands an activity straight to the worker that scheduled it, which saves a trip through the task queue.
system.enableActivityEagerExecution:
  - value: true
