//go:build unix

package main

import (
	"bufio"
	"bytes"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

var signalStatuses = map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143}

// TestSignalWhileSolving interrupts the second of three cases. The first is proved
// at once, and its report on standard error tells that the solving has begun.
func TestSignalWhileSolving(t *testing.T) {
	const provable, endless = "PPPP\n", "HPHPPHHPHPPHPHHPPHPHHPHPPHHPHPPHPHHPPHPH\n"
	want := regexp.MustCompile(`\A\{.*"stop":"proved".*\}\n\{.*"fold":"[RLUD]{39}".*"stop":"interrupt".*\}\n\z`)
	for signal, status := range signalStatuses {
		var stdout bytes.Buffer
		cmd := exec.CommandContext(t.Context(), "anneal", "fold", "--cases", "eof", "--time", "1h", "--json", "--verbose")
		cmd.Stdin, cmd.Stdout = strings.NewReader(provable+endless+endless), &stdout
		stderr, err := cmd.StderrPipe()
		noError(t, err)
		noError(t, cmd.Start())
		_, err = bufio.NewReader(stderr).ReadString('\n')
		noError(t, err)
		// Nothing shows the step from the first case to the second, which takes microseconds.
		time.Sleep(500 * time.Millisecond)
		noError(t, cmd.Process.Signal(signal))
		_, _ = io.Copy(io.Discard, stderr)
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != status || !want.Match(stdout.Bytes()) {
			t.Errorf("%v: %v, with the output\n%s", signal, cmd.ProcessState, &stdout)
		}
	}
}

// TestSatKeepsItsStatusAfterSIGTERM ends endless searches as a competition does.
// The signal comes twice, as it does from timeout(1).
func TestSatKeepsItsStatusAfterSIGTERM(t *testing.T) {
	formula := shell(t, "anneal gen sat --n 500 --ratio 6", nil).stdout
	for flag, want := range map[string]struct {
		line   string
		status int
	}{"--max=false": {"s UNKNOWN\n", 0}, "--max": {"s SATISFIABLE\n", 10}} {
		var stdout bytes.Buffer
		cmd := exec.CommandContext(t.Context(), "anneal", "sat", flag, "--anneal-only", "--time", "1h", "--trace", "/dev/stderr")
		cmd.Stdin, cmd.Stdout = strings.NewReader(formula), &stdout
		stderr, err := cmd.StderrPipe()
		noError(t, err)
		noError(t, cmd.Start())
		// A trace shows that the solving has begun.
		_, err = bufio.NewReader(stderr).ReadString('\n')
		noError(t, err)
		// Nothing shows when signals begin to be caught, which on one core can be some milliseconds later.
		time.Sleep(500 * time.Millisecond)
		noError(t, cmd.Process.Signal(syscall.SIGTERM))
		noError(t, cmd.Process.Signal(syscall.SIGTERM))
		_, _ = io.Copy(io.Discard, stderr)
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != want.status || !strings.Contains(stdout.String(), want.line) {
			t.Errorf("%s: %v, with the output\n%s", flag, cmd.ProcessState, &stdout)
		}
	}
}

// TestSignalWhileReading interrupts a process that waits for the rest of its input.
func TestSignalWhileReading(t *testing.T) {
	for signal, status := range signalStatuses {
		var output bytes.Buffer
		cmd := exec.CommandContext(t.Context(), "anneal", "points")
		cmd.Stdout, cmd.Stderr = &output, &output
		stdin, err := cmd.StdinPipe()
		noError(t, err)
		noError(t, cmd.Start())
		// This is more than a pipe holds, so once it is written the process is reading.
		_, err = stdin.Write(bytes.Repeat([]byte("1 2\n"), 4<<20))
		noError(t, err)
		noError(t, cmd.Process.Signal(signal))
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != status || output.Len() > 0 {
			t.Errorf("%v: %v, with the output %q", signal, cmd.ProcessState, &output)
		}
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	got := shell(t, "anneal points --cases eof --json | head -1", bytes.Repeat([]byte("1\n0 0\n"), 5000))
	if strings.Count(got.stdout, "\n") != 1 || got.stderr != "" {
		t.Errorf("%+v", got)
	}
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
