package experiment

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"sweep/sim"
)

// DefaultEnd is the one ending of a game that declares none.
const DefaultEnd = "done"

// CompactJSON returns v as JSON in ASCII, which reads the same in whatever encoding a
// program assumes for its input.
func CompactJSON[T any](v T) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // all that is sent is plain data, or JSON that has been checked
	}
	wide := bytes.IndexFunc(data, func(r rune) bool { return r >= utf8.RuneSelf })
	if wide < 0 {
		return data
	}
	ascii := data[:wide:wide]
	for _, unit := range utf16.Encode(bytes.Runes(data[wide:])) {
		if unit < utf8.RuneSelf {
			ascii = append(ascii, byte(unit))
		} else {
			ascii = fmt.Appendf(ascii, `\u%04x`, unit)
		}
	}
	return ascii
}

// A Command is a program that an experiment file names. It runs with no shell.
type Command struct {
	Words []string `json:"words"`
	// Dir is where it runs, relative to the experiment file's folder.
	Dir string `json:"dir,omitempty"`
	// Files has globs, relative to Dir, of what else its results depend on.
	Files []string `json:"files,omitempty"`
	// Ignore has globs, relative to Dir, of the files there that are no part of it.
	Ignore []string `json:"ignore,omitempty"`
	Reuse  Reuse    `json:"reuse,omitempty"`
	// Timeout limits one answer of a bot, or one whole game less its bots' time.
	Timeout time.Duration `json:"timeout"`
	// StartTimeout limits the wait for the answer to hello. Zero means
	// [DefaultStartTimeout].
	StartTimeout time.Duration `json:"start_timeout,omitempty"`
	Env          Env           `json:"environment,omitzero"`
	// Once says that it is run for each game, with placeholders in its Words.
	Once bool `json:"once,omitempty"`
	// Kit names the kit that plays a game's rules, whose file is then the last of the Words, unless
	// the command is a kit itself.
	Kit string `json:"kit,omitempty"`
	// Unrepeatable says that it has randomness of its own.
	Unrepeatable bool `json:"unrepeatable,omitempty"`
}

// A Reuse is the user's word on what a command reads, and so on when the games of a
// finished run may serve again.
type Reuse string

const (
	ReuseNever  Reuse = ""       // it may read anything
	ReuseFolder Reuse = "folder" // it reads only its folder and its Files
	ReuseFiles  Reuse = "files"  // it reads only the files that its words name, and its Files
)

// DefaultStartTimeout leaves room for a virtual machine or heavy imports.
const DefaultStartTimeout = 20 * time.Second

// String returns the words, for a message.
func (c *Command) String() string { return fmt.Sprintf("`%.200s`", strings.Join(c.Words, " ")) }

// Key is equal for commands that start the same program in the same way.
func (c *Command) Key() string { return c.key(c.Env.Digest) }

// SecretKey is [Command.Key] with the values of the Env, so only a hash of it may be kept.
// Stored blocks are named by that hash, so its spelling must not change.
func (c *Command) SecretKey() string { return c.key(fmt.Sprintf("%q", c.Env.Variables())) }

func (c *Command) key(env string) string {
	key := fmt.Sprintf("%q in %q", c.Words, c.Dir)
	if c.Env.Names != nil {
		key += " with " + env
	}
	if c.Once {
		key += " once"
	}
	if c.Kit != "" {
		key += " kit " + c.Kit
	}
	return key
}

// An ExternalGame is a game in another language.
type ExternalGame struct {
	Command Command  `json:"command"`
	Info    sim.Info `json:"info"`
	// Values has what some of the grid's values stand for.
	Values map[string]json.RawMessage `json:"values,omitempty"`
	// Ranked says that a league is played, which wants the order of finish. Otherwise
	// the "places" of a result that has winners may mean anything, and is not read.
	Ranked bool `json:"ranked,omitempty"`
	// NoChance is the file's word that every seed gives the same game.
	NoChance bool `json:"no_chance,omitempty"`
	// Policies has an entry for each policy and side. It is not stored.
	Policies []sim.PolicyInfo `json:"-"`
}

// Named returns what a grid value stands for, if it is one of the game's Values.
// A nil Game has none.
func (g *ExternalGame) Named(value sim.Value) (json.RawMessage, bool) {
	if g == nil || value.Kind() != sim.KindText {
		return nil, false
	}
	named, ok := g.Values[value.String()]
	if !ok {
		return nil, false
	}
	// A stored run or a message may have spelled it with other spaces or escapes.
	return CompactJSON(named), true
}

// Spell returns settings as programs are sent them.
func (g *ExternalGame) Spell(settings sim.Values) json.RawMessage {
	spelled := map[string]json.RawMessage{}
	for key, value := range settings {
		named, ok := g.Named(value)
		if !ok {
			named = CompactJSON(value)
		}
		spelled[key] = named
	}
	return CompactJSON(spelled)
}

// Forfeits names the ways in which a bot loses by failing. Where bots play,
// these follow the game's own ends.
var Forfeits = []string{"forfeit_crash", "forfeit_timeout", "forfeit_malformed", "forfeit_illegal"}

// These index [Forfeits].
const (
	ByCrash = iota
	ByTimeout
	ByMalformed
	ByIllegal
)

// MayPass reports whether a forfeit's cause can lie in the machine, such as its
// load or a missing library, and so be gone with no change to the bot.
func MayPass(cause int) bool { return cause == ByTimeout || cause == ByCrash }
