package journal

import (
	"bytes"
	"encoding/json"

	"sweep/cmd/sweep/internal/model/tally"
)

// noteSpan is the span of every note. It holds no games, but lets [Store.Lookup]
// find a note that has just been written.
var noteSpan = tally.Span{Last: 1}

// Get decodes a key's latest note, and reports whether there is one.
func (s *Store) Get(key string, into any) (found bool, err error) {
	data, err := s.note(key)
	if err != nil || data == nil {
		return false, err
	}
	return true, json.Unmarshal(data, into)
}

// Put stores a value as JSON under a key, unless that is what the key has already.
func (s *Store) Put(key string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	old, err := s.note(key)
	if err != nil || bytes.Equal(old, data) {
		return err
	}
	return s.Append(&Record{Header: Header{Kind: kindNote, Key: key, Span: noteSpan}, Note: data})
}

func (s *Store) note(key string) (json.RawMessage, error) {
	entries, err := s.Lookup(key, noteSpan)
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	record, err := s.Read(entries[len(entries)-1])
	if err != nil {
		return nil, err
	}
	return record.Note, nil
}
