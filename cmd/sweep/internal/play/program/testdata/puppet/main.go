// Puppet is a bot and an external game for tests. It behaves well, but for the
// quirks that its arguments name:
//
//	ACTION            at every move, or every play
//	ACTION@TYPE       at every message of that type
//	ACTION@TYPE:N     the same, but only in game N
//
// Each process leaves in the folder ".seen", if there is one, a file named by its
// process id that holds the messages it read.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

type message struct {
	ID       int
	Type     string
	Number   int
	Seed     uint64
	Moves    []json.RawMessage
	Move     json.RawMessage
	Index    int
	Replay   bool
	Settings struct {
		Bonus  int
		Result string // sent in place of the true result
	}
	Sides json.RawMessage
}

var (
	in     = bufio.NewScanner(os.Stdin)
	out    = bufio.NewWriter(os.Stdout)
	seen   io.Writer
	number int // of the game in hand
	rng    *rand.Rand
)

func main() {
	if f, err := os.Create(fmt.Sprint(".seen/", os.Getpid())); err == nil {
		seen = f
	}
	if len(os.Args) > 1 && os.Args[1] == "child" {
		time.Sleep(time.Minute)
		return
	}
	in.Buffer(nil, 1<<24)
	for m := read(); m != nil; m = read() {
		if m.Type == "start" || m.Type == "play" {
			number = m.Number
			if rng == nil || !quirk("carry", m) {
				rng = rand.New(rand.NewPCG(m.Seed, 0))
			}
		}
		misbehave(m)
		answer := ""
		switch {
		case quirk("future", m):
			answer = `,"protocol":2`
		case quirk("refuse", m):
			answer = `,"error":"I play only chess"`
		case quirk("moveless", m):
		case quirk("illegal", m):
			answer = `,"move":{"action":"walk","to":[99,99]}`
		case quirk("shapeless", m):
			answer = `,"move":{"action":"dance"}`
		case m.Type == "move":
			answer = `,"move":` + string(m.Moves[rng.IntN(len(m.Moves))])
		case m.Type == "play":
			answer = play(m)
		}
		send(m, answer)
		if quirk("twice", m) {
			send(m, answer)
		}
		if quirk("leave", m) {
			return
		}
	}
	if quirk("linger", &message{Type: "move"}) {
		time.Sleep(time.Minute)
	}
}

func read() *message {
	if !in.Scan() {
		return nil
	}
	if seen != nil {
		fmt.Fprintf(seen, "%s\n", in.Bytes())
	}
	m := &message{}
	if err := json.Unmarshal(in.Bytes(), m); err != nil {
		panic(err)
	}
	return m
}

func send(m *message, fields string) {
	format := "{\"id\":%d%s}\n"
	if len(os.Args) > 1 && os.Args[1] == "untidy" {
		format = "\r\n \n\ufeff { \"extra\": [1], \"id\": %d.0%s } \r\n"
	}
	fmt.Fprintf(out, format, m.ID, fields)
	if !quirk("unflushed", m) {
		out.Flush()
	}
}

func quirk(action string, m *message) bool {
	for _, arg := range os.Args[1:] {
		name, when, _ := strings.Cut(arg, "@")
		when, game, _ := strings.Cut(when, ":")
		if name == action && (when == m.Type || when == "" && (m.Type == "move" || m.Type == "play")) && (game == "" || game == strconv.Itoa(number)) {
			return true
		}
	}
	return false
}

func misbehave(m *message) {
	if len(os.Args) == 1 {
		return
	}
	if quirk("spawn", m) {
		child := exec.Command(os.Args[0], "child")
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		if err := child.Start(); err != nil {
			panic(err)
		}
		os.WriteFile(fmt.Sprint(".seen/", child.Process.Pid), nil, 0o666)
	}
	switch {
	case quirk("exit", m):
		fmt.Fprintln(os.Stderr, "the puppet's last words")
		fmt.Print(`{"id":`)
		os.Exit(7)
	case quirk("environment", m):
		fmt.Fprintln(os.Stderr, os.Environ())
	case quirk("hang", m):
		time.Sleep(time.Minute)
	case quirk("dawdle", m):
		time.Sleep(1500 * time.Millisecond)
	case quirk("nonsense", m):
		fmt.Println("thinking...")
	case quirk("unended", m):
		fmt.Printf(`{"id":%d}`, m.ID)
		time.Sleep(time.Minute)
	case quirk("endless", m):
		for chunk := strings.Repeat("x", 1<<16); ; {
			fmt.Print(chunk)
		}
	case quirk("blanks", m):
		for ; ; time.Sleep(time.Millisecond) {
			fmt.Println()
		}
	case quirk("deaf", m): // guesses its answers, and reads no more
		for id := m.ID; ; id++ {
			fmt.Printf("{\"id\":%d,\"move\":[0,0]}\n", id)
		}
	case quirk("chatter", m):
		os.Stderr.WriteString(strings.Repeat("a line of the log\n", 1<<20/18+1))
	case quirk("unseeded", m), quirk("showy", m) && m.Replay:
		rng = rand.New(rand.NewPCG(rand.Uint64(), 0))
	}
}

// play is a game in which each side rolls a die, and the highest wins. A bot
// picks its roll from two, and the first side adds the bonus.
func play(m *message) string {
	if m.Settings.Result != "" {
		return "," + m.Settings.Result
	}
	var sides []struct {
		Name string
		Bot  bool
	}
	if err := json.Unmarshal(m.Sides, &sides); err != nil {
		panic(err)
	}
	best, winners := 0, []string{}
	for i, side := range sides {
		roll := 1 + rng.IntN(6)
		if side.Bot {
			rolls := []int{roll, 1 + rng.IntN(6)}
			send(m, fmt.Sprintf(`,"ask":{"side":%q,"view":{"best":%d},"moves":[{"roll":%d,"die":0},{"roll":%d,"die":1}]}`, side.Name, best, rolls[0], rolls[1]))
			roll = rolls[read().Index]
		}
		if i == 0 {
			roll += m.Settings.Bonus
		}
		if m.Replay && quirk("blank", m) {
			send(m, `,"frame":""`)
		} else if m.Replay {
			send(m, fmt.Sprintf(`,"frame":{"caption":"%s rolls %d.","event":{"event":"roll","roll":%[2]d},"views":{%[1]q:{"caption":"You roll %[2]d."}}}`, side.Name, roll))
		}
		if roll > best {
			best, winners = roll, winners[:0]
		}
		if roll == best {
			winners = append(winners, strconv.Quote(side.Name))
		}
	}
	return fmt.Sprintf(`,"winners":[%s],"end":"rolled","metrics":{"best":%d,"eighths":%v}`, strings.Join(winners, ","), best, float64(best)/8)
}
