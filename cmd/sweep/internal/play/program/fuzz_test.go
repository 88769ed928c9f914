package program

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
	"sweep/sim/battleship"
	"sweep/sim/ctf"
)

// scripted returns a program that has answered hello, and then writes output and exits.
func scripted(output string, role Role) *Program {
	running := &process{lines: bufio.NewScanner(strings.NewReader(output)), kill: func() {}, watchdog: newWatchdog(func() {}), ended: make(chan struct{})}
	running.lines.Split(running.splitLine)
	close(running.ended)
	p := NewProgram(context.Background(), "", &experiment.Command{Words: []string{"./absent"}, Timeout: time.Hour}, role)
	p.process, p.Watch = running, func([]byte) {}
	return p
}

// wantFault fails the test unless err is a fault that can be counted and shown.
func wantFault(t *testing.T, err error) {
	t.Helper()
	fault, ok := errors.AsType[*Fault](err)
	if !ok || fault.Cause == experiment.ByTimeout || fault.What == "" || len(fault.What) > 8000 {
		t.Fatalf("%.9000v", err)
	}
}

// Whatever a bot writes, the game ends in a result or in that bot's fault.
func FuzzBot(f *testing.F) {
	games := []*sim.Binding{sim.Bind(ctf.Game), sim.Bind(battleship.Game)}
	for seat, move := range []string{`{"action":"walk","to":[1,0]}`, `{"action":"shield","side":"north"}`, `[0,0]`, `[0,0,"h"]`} {
		f.Add(uint8(seat), `{"id":1,"move":`+move+"}\r\n\n\ufeff"+`{"id":2.0,"move":`+move+"}\n")
		f.Add(uint8(seat), `{"id":1,"move":`+move+"}\n"+`{"id":1,"error":"x"}`)
	}
	f.Add(uint8(2), `{"id":1,"move":[-9223372036854775808,1e3]}`+"\n")
	f.Fuzz(func(t *testing.T, seat uint8, output string) {
		game, side := games[seat/2%2], int(seat%2)
		bot := NewBot(scripted(output, AsBot), &game.Info, 3, side, nil, nil)
		entrants := []sim.Entrant{{Policy: "random"}, {Policy: "random"}}
		entrants[side].Remote = func(turn *sim.Turn) (json.RawMessage, error) { return bot.Move(turn.JSON()) }
		match, err := game.Open(sim.Values{"board_size": sim.IntValue(5)}, entrants...)
		if err != nil {
			t.Fatal(err)
		}
		_, err = match.Play(sim.Deal{Game: 1}, func(frame sim.Frame) { frame.Show(side) })
		if err == nil {
			return
		}
		if blamed, ok := errors.AsType[*sim.SideError](err); !ok || blamed.Side != side {
			t.Fatal(err)
		}
		if errors.Is(err, sim.ErrIllegal) || errors.Is(err, sim.ErrMalformed) {
			err = bot.Refuse(err)
		}
		wantFault(t, err)
	})
}

// Whatever a game and its bot write, any result is one that can be tallied.
func FuzzGame(f *testing.F) {
	info := &sim.Info{
		Sides: []sim.Side{{Name: "a"}, {Name: "b"}, {Name: "c"}}, Ends: []string{"x", "y"},
		Metrics: []sim.Metric{{Name: "m", Decimals: 6}},
	}
	const result = `{"id":1,"winners":["a","b"],"end":"y","metrics":{"m":-0.5}}` + "\n"
	f.Add(result, "")
	f.Add(`{"id":1,"frame":{"caption":"c","text":"t","event":{"event":"é"},"views":{"a":{"text":"u"}}}}`+"\n"+result, "")
	f.Add(`{"id":1,"ask":{"side":"b","view":["é"],"moves":[1e999,{"p":1,"q":2}]}}`+"\n"+result, `{"id":1,"move":{"q":2.0,"p":1}}`+"\n")
	f.Fuzz(func(t *testing.T, gameOutput, botOutput string) {
		bot := NewBot(scripted(botOutput, AsBot), info, 3, 1, nil, nil)
		table := NewTable(scripted(gameOutput, AsGame), &experiment.ExternalGame{Info: *info}, nil, []Seat{{Policy: "p"}, {Bot: bot}, {}}, nil)
		result, err := table.Play(sim.Deal{Game: 1}, func(frame sim.Frame) {
			frame.Show(0)
			if _, err := json.Marshal(frame.Event); err != nil {
				t.Error(err)
			}
		})
		if errors.Is(err, sim.ErrIllegal) {
			err = bot.Refuse(err)
		}
		if err != nil {
			wantFault(t, err)
		} else if m := table.Metrics()[0]; result.Winners > 3 || uint(result.End) > 1 || m < -tally.MaxValue || m > tally.MaxValue {
			t.Errorf("the result is %+v, with the metric %d", result, m)
		}
	})
}

func FuzzEncode(f *testing.F) {
	f.Add("plain \"é\" \\ 😀\u2028\n")
	f.Fuzz(func(t *testing.T, text string) {
		line := string(experiment.CompactJSON(text))
		var back string
		err := json.Unmarshal([]byte(line), &back)
		if err != nil || back != string([]rune(text)) || strings.ContainsFunc(line, func(r rune) bool { return r == '\n' || r >= utf8.RuneSelf }) {
			t.Errorf("%q is sent as %s (%v)", text, line, err)
		}
	})
}
