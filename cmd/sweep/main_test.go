package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"sweep/cmd/sweep/cli"
)

// asSweep in the environment makes the test binary the real program.
const asSweep = "SWEEP_TEST_AS_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(asSweep) != "" {
		os.Unsetenv(asSweep) // not for the commands that sweep starts
		main()
	}
	os.Exit(m.Run())
}

// An output is how a command ended.
type output struct {
	stdout, stderr string
	status         int
}

// want fails the test unless the command ended with status, having said all of
// the phrases on standard error.
func (o output) want(t testing.TB, status int, phrases ...string) output {
	t.Helper()
	if o.status != status {
		t.Fatalf("exit status %d, want %d\n%s%s", o.status, status, o.stdout, o.stderr)
	}
	for _, phrase := range phrases {
		if !strings.Contains(o.stderr, phrase) {
			t.Fatalf("standard error lacks %q:\n%s", phrase, o.stderr)
		}
	}
	return o
}

// sweep runs a command in this process, so its paths must be absolute.
func sweep(args ...string) output { return sweepWithInput("", args...) }

func sweepWithInput(input string, args ...string) output {
	var stdout, stderr lockedBuffer
	status := cli.Run(context.Background(), args, strings.NewReader(input), &stdout, &stderr, games()...)
	return output{stdout.String(), stderr.String(), status}
}

// A process is the real program, running. It is killed when the test ends.
type process struct {
	*exec.Cmd
	stdout, stderr lockedBuffer
	done           chan struct{}
}

// start runs the program in dir.
func start(t testing.TB, dir string, args ...string) *process {
	t.Helper()
	return startWith(t, dir, nil, args...)
}

// startWith gives the program some more variables.
func startWith(t testing.TB, dir string, env []string, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return startProgram(t, dir, append([]string{asSweep + "=1"}, env...), self, args...)
}

func startProgram(t testing.TB, dir string, env []string, program string, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.Command(program, args...), done: make(chan struct{})}
	p.Dir, p.Env, p.Stdout, p.Stderr = dir, append(os.Environ(), env...), &p.stdout, &p.stderr
	p.WaitDelay = time.Second
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.Cmd.Wait() // the status is in ProcessState
		close(p.done)
	}()
	t.Cleanup(func() { p.kill() })
	return p
}

// wait returns once the process has ended.
func (p *process) wait() output {
	<-p.done
	return output{p.stdout.String(), p.stderr.String(), p.ProcessState.ExitCode()}
}

func (p *process) hasEnded() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// kill is kill -9.
func (p *process) kill() output {
	_ = p.Process.Kill() // it may have ended already
	return p.wait()
}

type lockedBuffer struct {
	mu sync.Mutex
	b  bytes.Buffer
}

func (l *lockedBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.Write(p)
}

func (l *lockedBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.String()
}

// eventually waits for a condition. Its limit only keeps a failure from hanging.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// writeFile makes a file in dir, and returns its path.
func writeFile(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

func remove(t testing.TB, path ...string) {
	t.Helper()
	if err := os.RemoveAll(filepath.Join(path...)); err != nil {
		t.Fatal(err)
	}
}

func copyFolder(t testing.TB, to, from string) {
	t.Helper()
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		t.Fatal(err)
	}
}

// filesWith returns the files under dir that hold some text, whether or not they are gzipped.
func filesWith(t testing.TB, dir, text string) (names []string) {
	t.Helper()
	for name, content := range snapshot(t, dir, true) {
		if strings.Contains(unzip(content), text) {
			names = append(names, name)
		}
	}
	return names
}

// unzip returns data as it is, unless it is gzipped.
func unzip(data string) string {
	reader, err := gzip.NewReader(strings.NewReader(data))
	if err != nil {
		return data
	}
	unzipped, _ := io.ReadAll(reader)
	return string(unzipped)
}

// A storedSummary is the part of a summary.json that every study has.
type storedSummary struct {
	Complete bool
	Answer   []string
}

func readSummary(t testing.TB, dir ...string) (summary storedSummary) {
	t.Helper()
	if err := json.Unmarshal([]byte(readFile(t, filepath.Join(dir...), "summary.json")), &summary); err != nil {
		t.Fatal(err)
	}
	return summary
}

// journalLines counts the records that a run folder has so far.
func journalLines(dir string) (lines int) {
	journals, _ := filepath.Glob(filepath.Join(dir, "store", "journal-*.jsonl"))
	for _, path := range journals {
		data, _ := os.ReadFile(path)
		lines += bytes.Count(data, []byte("\n"))
	}
	return lines
}

// A row is a line of a CSV file, by column.
type row map[string]string

func parseCSV(t testing.TB, text string) (rows []row) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(records) == 0 {
		t.Fatalf("not CSV (%v):\n%s", err, text)
	}
	for _, record := range records[1:] {
		r := row{}
		for i, name := range records[0] {
			r[name] = record[i]
		}
		rows = append(rows, r)
	}
	return rows
}

func (r row) number(t testing.TB, column string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		t.Fatalf("column %s: %v", column, err)
	}
	return x
}

func needPython(t *testing.T) {
	t.Helper()
	if err := exec.Command("python3", "-c", "").Run(); err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("CI needs python3: %v", err)
	} else if err != nil {
		t.Skipf("there is no python3: %v", err)
	}
	t.Parallel()
}

// example returns a bench for a file under configs/.
func example(t *testing.T, name string) bench {
	return bench{file: filepath.Join(projectRoot, "configs", name), out: t.TempDir()}
}

// clean fails the test if a run warned of a forfeit or of games that vary.
func (o output) clean(t testing.TB) []row {
	t.Helper()
	o.want(t, 0)
	if strings.Contains(o.stderr, "forfeited") || strings.Contains(o.stderr, "differently") {
		t.Fatal(o.stderr)
	}
	return parseCSV(t, o.stdout)
}

// goTool runs the go command in the folder of an example module.
func goTool(t testing.TB, dir string, args ...string) output {
	t.Helper()
	o := startProgram(t, dir, nil, "go", args...).wait()
	if o.status != 0 {
		t.Fatalf("go %s (after a change of dependencies, run go mod tidy in %s):\n%s%s", args[0], dir, o.stdout, o.stderr)
	}
	return o
}
