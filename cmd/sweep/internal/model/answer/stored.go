package answer

import (
	"errors"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
)

// An answer is stored as data, so that no later change to a study needs its old code. That
// is some JSON values, a line each: a storedHead, then each row of its Cells as encoded, in
// base64, and then the Answer itself, which refers to rows by the indexes of their cells.
// The experiment is stored apart, since many answers may have the same one.

type storedHead struct {
	// Rows is -1 for an answer with no Cells.
	Rows       int  `json:"rows"`
	Sequential bool `json:"sequential,omitzero"`
	Effects    bool `json:"effects,omitzero"` // whether the rows have theirs
	// Invented is the experiment of the rows if that is not the answer's, and Numbers has
	// the numbers of its cells.
	Invented jsontext.Value `json:"invented,omitzero"`
	Numbers  []int          `json:"numbers,omitempty"`
}

// Encode writes the answer, less its Experiment and its Spools.
func (a *Answer) Encode(w io.Writer) error {
	out := jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true))
	head, err := a.head()
	if err != nil {
		return err
	}
	if err := json.MarshalEncode(out, head); err != nil {
		return err
	}
	var row []byte
	for i := range head.Rows {
		row = a.Cells.Rows[i].Encode(row[:0])
		if err := json.MarshalEncode(out, &row); err != nil {
			return err
		}
	}
	plain := *a
	plain.Tables = slices.Clone(a.Tables)
	for i := range plain.Tables {
		if plain.Tables[i].OfCells {
			plain.Tables[i].Table = nil
		}
	}
	return json.MarshalEncode(out, &plain, json.WithMarshalers(marshalers()), json.FormatNilSliceAsNull(true), json.Deterministic(true))
}

func (a *Answer) head() (head storedHead, err error) {
	if a.Cells == nil {
		return storedHead{Rows: -1}, nil
	}
	head = storedHead{Rows: len(a.Cells.Rows), Sequential: a.Cells.Sequential, Effects: a.Cells.Effects != nil}
	if invented := a.Cells.Experiment; invented != a.Experiment {
		head.Invented, err = invented.Encode()
		for _, cell := range invented.Cells {
			head.Numbers = append(head.Numbers, cell.Number)
		}
	}
	return head, err
}

// Decode reads what [Answer.Encode] wrote of an answer to e.
func Decode(r io.Reader, e *experiment.Experiment) (*Answer, error) {
	in := jsontext.NewDecoder(r)
	rows, err := decodeRows(in, e)
	if err != nil {
		return nil, err
	}
	a := &Answer{Experiment: e}
	if err := json.UnmarshalDecode(in, a, json.WithUnmarshalers(unmarshalers(rows))); err != nil {
		return nil, err
	}
	if (a.Cells == nil) != (rows == nil) {
		return nil, errors.New("its rows do not belong to it")
	}
	if rows != nil {
		a.Cells.Summary = rows
	}
	for i, t := range a.Tables {
		if t.OfCells && rows != nil {
			a.Tables[i] = CellsTable(rows)
		}
	}
	if len(a.Tables) == 0 || slices.ContainsFunc(a.Tables, func(t Table) bool { return t.Table == nil }) {
		return nil, errors.New("it lacks a table")
	}
	// Reading to the end lets r check its sum.
	if _, err := in.ReadToken(); err != io.EOF {
		return nil, errors.Join(errors.New("it does not end where it should"), err)
	}
	return a, nil
}

// decodeRows returns nil for an answer with no Cells.
func decodeRows(in *jsontext.Decoder, e *experiment.Experiment) (*summary.Summary, error) {
	var head storedHead
	err := json.UnmarshalDecode(in, &head)
	if err != nil || head.Rows < 0 {
		return nil, err
	}
	if head.Invented != nil {
		e, err = experiment.Decode(head.Invented)
		if err != nil {
			return nil, err
		}
		for i := range min(len(e.Cells), len(head.Numbers)) {
			e.Cells[i].Number = head.Numbers[i]
		}
	}
	rows := summary.New(e)
	rows.Sequential = head.Sequential
	var row []byte
	for range head.Rows {
		if err := json.UnmarshalDecode(in, &row); err != nil {
			return nil, err
		}
		if err := rows.Restore(row); err != nil {
			return nil, err
		}
	}
	rows.Finish()
	if !head.Effects {
		rows.Effects = nil
	}
	return rows, nil
}
