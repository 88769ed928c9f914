package program

import (
	"fmt"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

var talkative = &experiment.ExternalGame{Info: sim.Info{
	Sides: []sim.Side{{Name: "a"}, {Name: "b"}}, Ends: []string{"x"},
	Facts: []sim.Fact{{Name: "opening"}, {Name: "cards"}}, Events: []sim.EventKind{{Name: "kill"}},
}}

// playResult plays a game whose result ends with these fields.
func playResult(fields string, story *sim.Story) (*Table, error) {
	table := NewTable(scripted(`{"id":1,"winners":["a"],"end":"x",`+fields+"}\n", AsGame), talkative, nil, []Seat{{Policy: "p"}, {Policy: "p"}}, story)
	_, err := table.Play(sim.Deal{Game: 1}, nil)
	return table, err
}

func TestAStoryIsReadAsProgramsSendIt(t *testing.T) {
	for fields, want := range map[string]string{
		`"facts":{"opening":"rush","cards":["a","b"]}`:                                `{[{0 rush} {1 a} {1 b}] [] 0 0}`,
		`"facts":{"opening":true,"cards":[2.0, 2, 0.50, null, ""],"undeclared":{}}`:   `{[{0 true} {1 2} {1 2} {1 0.5}] [] 0 0}`,
		`"facts":{"opening":null,"cards":[]},"events":[]`:                             `{[] [] 0 0}`,
		`"facts":null,"events":null,"board":"..X"`:                                    `{[] [] 0 0}`,
		`"facts":[],"events":{}`:                                                      `{[] [] 0 0}`,
		`"facts":{"cards":[9007199254740993]}`:                                        `{[{1 9007199254740993}] [] 0 0}`,
		`"events":[{"event":"kill","side":"b","turn":4.0,"at":[2,3]}],"board":[3,8]`:  `{[] [{0 1 4 2 3}] 3 8}`,
		`"events":[{"event":"kill","side":null,"turn":0,"at":null},{"event":"yawn"}]`: `{[] [{0 -1 0 -1 -1}] 0 0}`,
	} {
		story := sim.Story{Facts: []sim.FactValue{{Value: "of the game before"}}}
		if _, err := playResult(fields, &story); err != nil || fmt.Sprint(story) != want {
			t.Errorf("%s: got %v, %v", fields, story, err)
		}
	}
}

func TestABadStoryIsAFaultOnlyWhenItIsAskedFor(t *testing.T) {
	for fields, says := range map[string]string{
		`"facts":["rush"]`:                                              `"facts" should be an object`,
		`"facts":{"cards":[["a"]]}`:                                     `fact "cards" should be a string`,
		`"events":5`:                                                    `"events" should be an array of objects`,
		`"events":[{"kind":"kill"}]`:                                    `"events" should be an array of objects`,
		`"events":[{"event":"kill"}]`:                                   `needs a "turn"`,
		`"facts":{"cards":"` + strings.Repeat("x", 101) + `"}`:          "has 101 bytes, and should have 1 to 100",
		`"events":[{"event":"kill","turn":1.5}]`:                        `needs a "turn"`,
		`"events":[{"event":"kill","turn":1000001}]`:                    "turns should be from 0 to 1000000",
		`"events":[{"event":"kill","turn":1,"side":"c"}]`:               `has the "side" "c"`,
		`"events":[{"event":"kill","turn":1,"at":[-1,-1]}]`:             `"at" of [row, column]`,
		`"events":[{"event":"kill","turn":1,"at":[1]}]`:                 `"at" of [row, column]`,
		`"events":[{"event":"kill","turn":1,"at":[0,256]}]`:             "to [255, 255]",
		`"events":[{"event":"kill","turn":1,"at":[3,0]}],"board":[3,3]`: "to [2, 2]",
		`"events":[],"board":[300,3]`:                                   "the board is 300 by 3",
	} {
		if table, err := playResult(fields, nil); err != nil || strings.Contains(string(table.play.line), "explain") {
			t.Errorf("%s: a plain run sent %s, and got %v", fields, table.play.line, err)
		}
		table, err := playResult(fields, &sim.Story{})
		if err == nil || !strings.Contains(err.Error(), says) || !strings.Contains(string(table.play.line), `"explain":true`) {
			t.Errorf("%s: sent %s, and got %v", fields, table.play.line, err)
		}
	}
}

func TestAGameThatIsRunOnceMayPrintItsFactsAsPairs(t *testing.T) {
	for line, want := range map[string]string{
		`winner=a opening=rush cards=007`:                                       `{[{0 rush} {1 007}] [] 0 0}`,
		`{"winner":"a","cards":["x","y"],"events":[{"event":"kill","turn":2}]}`: `{[{1 x} {1 y}] [{0 -1 2 -1 -1}] 0 0}`,
		`{"winner":"a","facts":{"opening":"wait"}}`:                             `{[{0 wait}] [] 0 0}`,
	} {
		var story sim.Story
		if err := parsePrinted([]byte(line)).story(&talkative.Info).read(&talkative.Info, &story); err != nil || fmt.Sprint(story) != want {
			t.Errorf("%s: got %v, %v", line, story, err)
		}
	}
}
