package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	// codeBlock matches a fenced block, and captures its indentation, language and content.
	codeBlock = regexp.MustCompile("(?ms)^( *)```(\\w*)\n(.*?)^ *```$")
	// installs matches a block that would change the machine, or run these tests again.
	installs = regexp.MustCompile(`(?m)^(\$ )?([^#\n]* )?(make|install)( |$)`)
	// optionalProgram matches the programs that an example may use and a machine may lack.
	optionalProgram = regexp.MustCompile(`(?m)(?:^|[|$(]) *(oj|jq|python3|hyperfine|taskset|g\+\+) `)
	hereDocument    = regexp.MustCompile(`<<-? *['"]?(\w+)`)
)

// TestDocs runs the sh and console blocks of each page in order, in one empty
// folder. In a console block, the lines after "$ command" are its standard output.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	readme, _ := filepath.Glob("README.md")
	if pages = append(pages, readme...); len(pages) == 0 {
		t.Fatal("no pages")
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			for _, block := range codeBlock.FindAllStringSubmatch(string(readFile(t, page)), -1) {
				language, text := block[2], strings.ReplaceAll("\n"+block[3], "\n"+block[1], "\n")[1:]
				if (language == "sh" || language == "console") && !installs.MatchString(text) {
					t.Run(language, func(t *testing.T) { runBlock(t, folder, language, text) })
				}
			}
		})
	}
}

func runBlock(t *testing.T, folder, language, text string) {
	script, want := text, ""
	if language == "console" {
		script, want = splitSession(text)
	}
	for _, use := range optionalProgram.FindAllStringSubmatch(script, -1) {
		if _, err := exec.LookPath(use[1]); err != nil {
			t.Skipf("%s is not on PATH", use[1])
		}
	}
	got := bash(t, folder, "set -e\n"+script)
	if got.status != 0 || (language == "console" && got.stdout != want) {
		t.Errorf("%s\nstatus %d\nstandard output:\n%s\nstandard error:\n%s", text, got.status, got.stdout, got.stderr)
	}
}

// splitSession parts a console block into its commands and their output. A
// command runs on after a backslash or a pipe, and through a here-document.
func splitSession(text string) (script, output string) {
	continued, delimiter := false, ""
	for line := range strings.Lines(text) {
		command, prompted := strings.CutPrefix(line, "$ ")
		switch {
		case delimiter != "":
			if script += line; strings.TrimSpace(line) == delimiter {
				delimiter = ""
			}
		case prompted || continued:
			script += command
			continued = strings.HasSuffix(command, "\\\n") || strings.HasSuffix(command, "|\n")
			if match := hereDocument.FindStringSubmatch(command); match != nil && !strings.Contains(command, "<<<") {
				delimiter = match[1]
			}
		default:
			output += line
		}
	}
	return script, output
}

// TestHelpExamples pastes the examples of every command's help into a shell.
func TestHelpExamples(t *testing.T) {
	commands := []string{"anneal"}
	for _, parent := range []string{"", "check ", "gen "} {
		for _, name := range subcommandsOf(t, parent) {
			if name != "help" && name != "completion" {
				commands = append(commands, "anneal "+parent+name)
			}
		}
	}
	// The statuses 10, 20 and 30 are the results of sat.
	const strict = "set -o pipefail; trap 'case $? in 10|20|30) ;; *) exit 1;; esac' ERR\n"
	for _, command := range commands {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			_, examples, _ := strings.Cut(shell(t, command+" --help", nil).stdout, "\nExamples:\n")
			examples, _, _ = strings.Cut(examples, "\n\n")
			if !strings.Contains(examples, command) {
				t.Fatalf("the help has no example of %s", command)
			}
			if got := bash(t, t.TempDir(), strict+examples+"\nexit 0"); got.status != 0 || got.stdout+got.stderr == "" {
				t.Errorf("%s\n%+v", examples, got)
			}
		})
	}
}

// subcommandsOf returns the names that the shell would offer after "anneal PARENT".
func subcommandsOf(t *testing.T, parent string) []string {
	t.Helper()
	offered, _, _ := strings.Cut(shell(t, "anneal __completeNoDesc "+parent+" ''", nil).stdout, ":")
	names := strings.Fields(offered)
	if len(names) == 0 {
		t.Fatalf("anneal %s has no subcommands", parent)
	}
	return names
}

// bash runs a script in a folder.
func bash(t *testing.T, folder, script string) printed {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", "-c", script)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "XDG_CACHE_HOME="+offlineCache(t))
	return finish(t, cmd)
}

// offlineCache returns a cache folder which tells oj that it has just looked for updates, so that it stays offline.
func offlineCache(t *testing.T) string {
	t.Helper()
	const fresh = `{"time": 9999999999, "version": "0"}`
	cache := t.TempDir()
	folder := filepath.Join(cache, "online-judge-tools")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	writeFile(t, folder, "pypi.json", `{"online-judge-tools": `+fresh+`, "online-judge-api-client": `+fresh+`}`)
	return cache
}
