package store

import (
	"bytes"
	"encoding/json"
)

// noteSpan is the span of every note. It holds no games, but lets [Store.Lookup]
// find a note that has just been written.
var noteSpan = Span{Last: 1}

// Note returns the latest JSON that was stored under a key, or nil.
func (s *Store) Note(key string) (json.RawMessage, error) {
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

// SetNote stores compact JSON under a key, unless that is what the key has already.
func (s *Store) SetNote(key string, note json.RawMessage) error {
	old, err := s.Note(key)
	if err != nil || bytes.Equal(old, note) {
		return err
	}
	return s.Append(&Record{Header: Header{Kind: kindNote, Key: key, Span: noteSpan}, Note: note})
}

// ReadNote decodes a key's latest note, and leaves into as it is if there is none.
func (s *Store) ReadNote(key string, into any) error {
	data, err := s.Note(key)
	if err != nil || data == nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// WriteNote is [Store.SetNote] for a value.
func (s *Store) WriteNote(key string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.SetNote(key, data)
}

// AddNote stores a value under a key that has many, each of them an [Entry].
func (s *Store) AddNote(key string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.Append(&Record{Header: Header{Kind: kindNote, Key: key, Span: noteSpan}, Note: data})
}
