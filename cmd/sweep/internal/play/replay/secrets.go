package replay

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/sim"
)

// hidingSecrets returns record with the values of some commands' env taken out of each frame.
// Every form of a replay goes through it.
func hidingSecrets(commands []*experiment.Command, record func(sim.Frame)) func(sim.Frame) {
	if !slices.ContainsFunc(commands, func(c *experiment.Command) bool { return c.Env.Names != nil }) {
		return record
	}
	hide := func(text string) string {
		for _, c := range commands {
			text = c.Env.Hide(text)
		}
		return text
	}
	return func(frame sim.Frame) {
		var hidden sim.Frame
		if frame.Event != nil {
			hidden.Event = hiddenEvent{frame.Event, hide}
		}
		if frame.Show != nil {
			hidden.Show = func(viewer int) sim.Picture {
				picture := frame.Show(viewer)
				picture.Caption = hide(picture.Caption)
				picture.Text = hide(picture.Text)
				return picture
			}
		}
		record(hidden)
	}
}

// A hiddenEvent is a frame's event whose JSON has no secrets.
type hiddenEvent struct {
	event any
	hide  func(string) string
}

// MarshalJSON goes token by token, since a program may have escaped a secret in any way, or
// sent it as a number.
func (h hiddenEvent) MarshalJSON() ([]byte, error) {
	data, err := json.Marshal(h.event)
	if err != nil {
		return nil, err
	}
	var hidden bytes.Buffer
	lenient := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	in, out := jsontext.NewDecoder(bytes.NewReader(data), lenient...), jsontext.NewEncoder(&hidden, lenient...)
	for {
		token, err := in.ReadToken()
		if err == io.EOF {
			return hidden.Bytes(), nil
		}
		if err != nil {
			return nil, err
		}
		if text := h.hide(token.String()); text != token.String() {
			token = jsontext.String(text)
		}
		if err := out.WriteToken(token); err != nil {
			return nil, err
		}
	}
}
