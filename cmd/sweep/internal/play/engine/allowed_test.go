package engine

import (
	"encoding/json"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

func TestOnlyTheUsersOwnCommandsAreAllowed(t *testing.T) {
	env := func(value string) experiment.Env { return experiment.NewEnv(map[string]string{"KEY": value}) }
	own := dice(puppet("bot"))
	own.External.Command = experiment.Command{Words: []string{"game", "{deck}", "{a}"}, Env: env("made-up-key"), Once: true}
	own.External.Values = map[string]json.RawMessage{"fire": []byte("[1, 2]")}
	own.Settings = sim.Values{"deck": sim.TextValue("fire"), "size": sim.IntValue(3)}
	files := []Allowance{
		{Commands: []*experiment.Command{own.Agents[1].Bot}},
		{Commands: []*experiment.Command{&own.External.Command}, Game: own.External, Texts: map[string]bool{"default": true, "fire": true}},
	}
	sent, err := json.Marshal(own)
	if err != nil {
		t.Fatal(err)
	}
	const strange = `the value "strange"`
	for name, c := range map[string]struct {
		change  func(m *experiment.Scenario)
		refusal string
	}{
		"nothing":       {func(*experiment.Scenario) {}, ""},
		"a number":      {func(m *experiment.Scenario) { m.Settings["size"] = sim.IntValue(9) }, ""},
		"the bot":       {func(m *experiment.Scenario) { m.Agents[1].Bot.Words[1] = "other" }, "the command `puppet.exe other`"},
		"dir":           {func(m *experiment.Scenario) { m.External.Command.Dir = "other" }, "the command `game"},
		"files":         {func(m *experiment.Scenario) { m.External.Command.Files = []string{"other"} }, "the command `game"},
		"env":           {func(m *experiment.Scenario) { m.External.Command.Env = env("other") }, "the command `game"},
		"protocol":      {func(m *experiment.Scenario) { m.External.Command.Once = false }, "the command `game"},
		"a text":        {func(m *experiment.Scenario) { m.Settings["deck"] = sim.TextValue("strange") }, strange},
		"a policy":      {func(m *experiment.Scenario) { m.Agents[0].Policy = "strange" }, strange},
		"a parameter":   {func(m *experiment.Scenario) { m.Agents[0].Params = sim.Values{"style": sim.TextValue("strange")} }, strange},
		"a named value": {func(m *experiment.Scenario) { m.External.Values["fire"] = []byte(`"strange"`) }, `the value "fire"`},
	} {
		m := &experiment.Scenario{}
		if err := json.Unmarshal(sent, m); err != nil {
			t.Fatal(err)
		}
		c.change(m)
		err := Allow(m, files)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.HasPrefix(err.Error(), c.refusal) {
			t.Errorf("after a change to %s: got %v, want %q", name, err, c.refusal)
		}
		if hasValues := m.External.Command.SecretKey() == own.External.Command.SecretKey(); err == nil && !hasValues {
			t.Errorf("after a change to %s, the command lacks its variables", name)
		}
	}
}
