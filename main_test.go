package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the test binary on PATH as anneal, so that tests run the product as users do.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"anneal": main})
}

// TestScripts runs testdata/*/*.txtar, each in a copy of its folder's golden files.
func TestScripts(t *testing.T) {
	folders, err := filepath.Glob("testdata/*")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		scripts, _ := filepath.Glob(filepath.Join(folder, "*.txtar"))
		if len(scripts) == 0 {
			continue
		}
		t.Run(filepath.Base(folder), func(t *testing.T) {
			testscript.Run(t, testscript.Params{
				Files: scripts,
				Setup: func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS(folder)) },
				Cmds:  map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
			})
		})
	}
}

// expectStatus is the script command "status N PROGRAM ARGS...": exec, with the exit status N.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// printed is what a finished command left behind.
type printed struct {
	stdout, stderr string
	status         int
}

// shell runs a line of sh with the given standard input.
func shell(t *testing.T, line string, stdin []byte) printed {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
	cmd.Stdin = bytes.NewReader(stdin)
	return finish(t, cmd)
}

// finish runs a command to its end.
func finish(t *testing.T, cmd *exec.Cmd) printed {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return printed{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// writeFile puts a file in a folder and returns its path.
func writeFile(t *testing.T, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
