package program

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// This file is the wire format, which docs/games/bots.md and docs/games/external-games.md
// promise to keep. Messages may gain fields, and there may be new types of
// message, but nothing here may be renamed, removed or given another meaning.

const (
	protocolVersion = 1
	maxLine         = 4 << 20 // bytes in one line from a program
)

// A header starts every line that is sent.
type header struct {
	ID   int32  `json:"id"`
	Type string `json:"type"`
}

type helloMessage struct {
	header
	Protocol int  `json:"protocol"` // the highest that sweep speaks
	Role     Role `json:"role"`
	// Kit is the text that an interpreter is to run, and Checks more that it runs for `sweep check`.
	Kit    string `json:"kit,omitempty"`
	Checks string `json:"checks,omitempty"`
	// Sheets has each sheet's rows, and SheetNames the column that names them.
	Sheets     map[string]json.RawMessage `json:"sheets,omitempty"`
	SheetNames map[string]string          `json:"sheet_names,omitempty"`
}

// A Role is what a program is started as.
type Role string

const (
	AsBot  Role = "bot"
	AsGame Role = "game"
)

type startMessage struct {
	header
	Game     string          `json:"game"`
	Number   int64           `json:"number"`
	Side     string          `json:"side"`
	Sides    []string        `json:"sides"`
	Seed     int32           `json:"seed"`
	Settings json.RawMessage `json:"settings"`
	Params   sim.Values      `json:"params"`
}

type moveMessage struct {
	header
	View  json.RawMessage `json:"view"`
	Moves json.RawMessage `json:"moves"`
}

type endMessage struct {
	header
	Winners []string `json:"winners"`
	End     string   `json:"end"`
}

// A playMessage is encoded once for a cell, all but the numbers, since for a quick
// game encoding it is a large part of the work.
type playMessage struct {
	settings []byte
	aim      []byte               // a further field, or nil
	seats    [sim.MaxSides][]byte // each lacks its seed and closing brace; nil if empty
	line     []byte
}

func (m *playMessage) seat(side int, name string, seat Seat) {
	var policy sim.Value
	if !seat.isAsked() {
		policy = sim.TextValue(seat.Policy)
	}
	m.seats[side] = fmt.Appendf(nil, `{"name":%s,"policy":%s,"bot":%t,"params":%s,"seed":`, experiment.CompactJSON(name), experiment.CompactJSON(policy), seat.isAsked(), experiment.CompactJSON(object(seat.Params)))
}

// encode returns the line, which is valid until the next call.
func (m *playMessage) encode(h header, deal sim.Deal, replay, explain bool) []byte {
	b := strconv.AppendInt(append(m.line[:0], `{"id":`...), int64(h.ID), 10)
	b = append(append(b, `,"type":"`...), h.Type...)
	b = strconv.AppendInt(append(b, `","number":`...), deal.Game, 10)
	b = strconv.AppendInt(append(b, `,"seed":`...), int64(narrow(deal.SetupSeed())), 10)
	b = append(append(b, `,"settings":`...), m.settings...)
	b = append(b, `,"sides":[`...)
	for side, seat := range m.seats {
		if seat != nil {
			b = append(strconv.AppendInt(append(b, seat...), int64(narrow(deal.SideSeed(side))), 10), "},"...)
		}
	}
	b = strconv.AppendBool(append(bytes.TrimSuffix(b, []byte(",")), `],"replay":`...), replay)
	if explain {
		b = append(b, `,"explain":true`...)
	}
	m.line = append(append(b, m.aim...), '}')
	return m.line
}

// encodeDeals returns a play with the seeds of so many games, from a first.
func (m *playMessage) encodeDeals(h header, deal sim.Deal, count int) []byte {
	b := m.encode(h, deal, false, false)
	b = append(b[:len(b)-1], `,"deals":[`...)
	for range count {
		b = strconv.AppendInt(append(b, '['), int64(narrow(deal.SetupSeed())), 10)
		for side, seat := range m.seats {
			if seat != nil {
				b = strconv.AppendInt(append(b, ','), int64(narrow(deal.SideSeed(side))), 10)
			}
		}
		b = append(b, "],"...)
		deal.Game++
	}
	m.line = append(b[:len(b)-1], "]}"...)
	return m.line
}

type advanceMessage struct {
	header
	Steps [][]int64 `json:"steps"`
}

type movedMessage struct {
	header
	Move  json.RawMessage `json:"move,omitempty"`
	Index int             `json:"index"`
}

// An envelope starts every line that is received. Its numbers are floats, since
// some languages write 1 as 1.0.
type envelope struct {
	ID    *float64 `json:"id"`
	Error string   `json:"error"`
	// Fault is read only from a kit, as is a playAnswer's Search.
	Fault json.RawMessage `json:"fault"`
}

type answer interface{ opened() *envelope }

func (e *envelope) opened() *envelope { return e }

type helloAnswer struct {
	envelope
	Protocol *float64 `json:"protocol"` // absent means 1
}

type moveAnswer struct {
	envelope
	Move json.RawMessage `json:"move"`
}

// A playAnswer is a frame, a request for a bot's move, or else the result.
type playAnswer struct {
	envelope
	Frame  *frameAnswer    `json:"frame"`
	Ask    *askAnswer      `json:"ask"`
	Search json.RawMessage `json:"search"`

	Winners json.RawMessage            `json:"winners"`
	Places  json.RawMessage            `json:"places"`
	End     string                     `json:"end"`
	Metrics map[string]json.RawMessage `json:"metrics"`
	storyAnswer
}

type askAnswer struct {
	Side  string            `json:"side"`
	View  json.RawMessage   `json:"view"`
	Moves []json.RawMessage `json:"moves"`
	// Text and Labels spell those for a person. Either may be absent.
	Text   json.RawMessage `json:"text"`
	Labels json.RawMessage `json:"labels"`
}

type frameAnswer struct {
	pictureAnswer
	Event map[string]json.RawMessage `json:"event"`
	Views map[string]pictureAnswer   `json:"views"`
}

type pictureAnswer struct {
	Caption string `json:"caption"`
	Text    string `json:"text"`
}

// narrow keeps 31 bits of a seed, which every language's generator takes.
func narrow(seed uint64) int32 { return int32(seed >> 33) }

// object keeps absent parameters from being sent as null.
func object(values sim.Values) sim.Values {
	if values == nil {
		return sim.Values{}
	}
	return values
}

// decode reads the answer to the message with this id. Its error follows the
// quoted line in a sentence.
func decode(line []byte, id int32, into answer) error {
	err := json.Unmarshal(line, into)
	wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch got := into.opened().ID; {
	case line[0] != '{':
		return errors.New("which is not a JSON object; standard output is for answers alone, so log to standard error")
	case mistyped:
		return fmt.Errorf("in which %q should be %s", lastName(wrong.Field), jsonKind(wrong.Type))
	case err != nil:
		return fmt.Errorf("which is not JSON (%v); write each answer on one line with a JSON library, and with no NaN or Infinity", err)
	case got == nil:
		return errors.New(`which has no "id"; copy it from the message`)
	case *got < float64(id):
		return fmt.Errorf(`when the "id" should be %d; %w`, id, errEarlierID)
	case *got > float64(id):
		return fmt.Errorf(`when the "id" should be %d; copy it from the message`, id)
	}
	return nil
}

var errEarlierID = errors.New("answer every message once, with that message's id")

// lastName drops the Go names that a decoding error has before a field's own.
func lastName(field string) string { return field[strings.LastIndexByte(field, '.')+1:] }

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "an array"
	}
	return "an object"
}

// canonical spells equal JSON values alike, whatever their spaces, the order of
// their keys and the form of their numbers.
func canonical(data json.RawMessage) []byte {
	var value any
	if json.Unmarshal(data, &value) != nil {
		return data // a number too large for a float
	}
	return experiment.CompactJSON(value)
}

// quote shows the start of what a program wrote.
func quote(data []byte) string {
	const limit = 160
	if len(data) > limit {
		data = append(data[:limit:limit], "..."...)
	}
	return "`" + strings.ToValidUTF8(string(data), "?") + "`"
}
