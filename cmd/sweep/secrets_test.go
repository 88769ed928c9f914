//go:build unix && full

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

const keyFile = coinFile + "env.COIN_KEY = '" + coinKey + "'\n"

const coinKey = "made-up-key-3141"

// tellingCoin prints its key as it starts, and crashes with it in game 70.
var tellingCoin = strings.Replace(coinProgram, "        wild =", `        print("using", os.environ["COIN_KEY"], file=sys.stderr)
        if m["number"] == 70:
            raise ValueError("refused: " + os.environ["COIN_KEY"])
        wild =`, 1)

func wantNoKey(t *testing.T, dir string) {
	t.Helper()
	if holders := filesWith(t, dir, coinKey); holders != nil {
		t.Errorf("the key is in %q", holders)
	}
}

func TestNoValueOfEnvReachesTheRunFolder(t *testing.T) {
	needPython(t)
	b := newCoin(t, keyFile)
	writeFile(t, b.dir, "coin.py", tellingCoin)
	sweep("run", b.file, "--out", b.out).want(t, 0)
	contains(t, readFile(t, b.out, "experiment.toml"), "COIN_KEY")
	wantNoKey(t, b.out)
	sweep("run", filepath.Join(b.out, "experiment.toml"), "--out", t.TempDir()).want(t, 2, "external.env: these variables have no values")

	b.ask("run", "--games", "80").want(t, 1, "refused: $COIN_KEY")
	wantNoKey(t, b.out)

	writeFile(t, b.dir, "x.toml", "on_error = 'count'\n"+keyFile)
	sweep("run", b.file, "--out", b.out, "--games", "80").want(t, 0, "crashed")
	if filesWith(t, b.out, "using $COIN_KEY") == nil {
		t.Error("no log has what the program printed")
	}
	wantNoKey(t, b.out)
}

func TestNoValueOfEnvReachesTheServer(t *testing.T) {
	needPython(t)
	f := newCoinFarm(t, keyFile)
	writeFile(t, f.dir, "coin.py", tellingCoin)
	client := f.Client()
	messages, err := client.SubscribeSync(">")
	if err != nil || client.Flush() != nil {
		t.Fatal(err)
	}
	f.workerIn(f.copy())
	f.coordinator("run").wait().want(t, 0, "Played 60 games")
	f.coordinator("run", "--games", "80").wait().want(t, 1, "refused: $COIN_KEY")
	wantNoKey(t, filepath.Join(f.dir, "run"))

	if err := client.Flush(); err != nil {
		t.Fatal(err)
	}
	expander, _ := zstd.NewReader(nil) // no option can be wrong
	defer expander.Close()
	var all strings.Builder
	for pending, _, _ := messages.Pending(); pending > 0; pending-- {
		message, err := messages.NextMsgWithContext(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		expanded, _ := expander.DecodeAll(message.Data, nil) // only orders and replies are compressed
		fmt.Fprintf(&all, "%s %v %s %s\n", message.Subject, message.Header, message.Data, expanded)
	}
	// The first two show that orders and replies were both read.
	for text, want := range map[string]bool{"coin.py": true, "refused: $COIN_KEY": true, coinKey: false} {
		if got := strings.Contains(all.String(), text); got != want {
			t.Errorf("whether any message has %q: %v, want %v", text, got, want)
		}
	}
}

func TestAFolderThatSomebodySentRunsNoCommand(t *testing.T) {
	needPython(t)
	b := newCoin(t, coinFile)
	writeFile(t, b.dir, "coin.py", "open('.ran', 'w').close()"+coinProgram)
	b.out = b.dir // so that it comes with its program and its experiment file
	b.ask("run").want(t, 0)
	remove(t, b.dir, ".ran")
	received := t.TempDir()
	copyFolder(t, received, b.dir)

	sweep("report", received).want(t, 0)
	sweep("log", received).want(t, 0)
	sweep("diff", received, received).want(t, 0)
	sweep("replay", received).want(t, 2, "lies in the run folder", "--file")
	other := writeFile(t, t.TempDir(), "x.toml", strings.Replace(coinFile, "coin.py", "dice.py", 1))
	sweep("replay", received, "--file", other).want(t, 2, "does not have", "so it is not run")
	if exists(received, ".ran") || exists(b.dir, ".ran") {
		t.Fatal("the command was run")
	}
	sweep("replay", received, "--file", filepath.Join(received, "x.toml")).want(t, 0).prints(t, "Game over")
}

func TestReplayNeedsTheExperimentFileOfAProgram(t *testing.T) {
	needPython(t)
	b := newCoin(t, keyFile)
	writeFile(t, b.dir, "coin.py", tellingCoin)
	b.ask("run").want(t, 0)
	sweep("replay", b.out).want(t, 0)
	remove(t, b.file)
	sweep("replay", b.out).want(t, 2, "there is no longer a", "--file")
	sweep("replay", b.out, "--file", writeFile(t, b.dir, "moved.toml", keyFile)).want(t, 0).prints(t, "Game over")
}

// Any user of a machine can read the arguments of a process.
func TestTheManualPutsNoSecretAmongTheServersArguments(t *testing.T) {
	page := readFile(t, projectRoot, "docs", "guide", "cluster.md")
	contains(t, page, "nats-server ")
	for line := range strings.Lines(page) {
		_, arguments, _ := strings.Cut(line, "nats-server ")
		if strings.Contains(arguments, "--auth") || strings.Contains(arguments, "--pass") {
			t.Error(line)
		}
	}
}
