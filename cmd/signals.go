package cmd

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
)

// catchSignals returns a context that SIGINT or SIGTERM cancels, with the exit
// status as its cause. Until solving is set there is no answer to save, and a
// read may be blocked, so the process exits at once. So it does on a second signal.
func catchSignals(solving *atomic.Bool) context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		// Notify starts two threads, which a tiny job need not wait for. In the
		// first milliseconds a signal thus ends the process as it does any other.
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
		for received := range signals {
			status := statusSignal + int(received.(syscall.Signal))
			if !solving.Load() || ctx.Err() != nil {
				os.Exit(status)
			}
			cancel(exitStatus(status))
		}
	}()
	return ctx
}
