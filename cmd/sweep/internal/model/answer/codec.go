package answer

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/table"
	"sweep/sim"
)

// This file says how the parts of an answer that are not plain data are stored.

// storedData has one of the kinds of [Data].
type storedData struct {
	CellMap *CellMap `json:"cell_map,omitzero"`
	Forest  *Forest  `json:"forest,omitzero"`
	Matrix  *Matrix  `json:"matrix,omitzero"`
	Curves  *Curves  `json:"curves,omitzero"`
	Bars    *Bars    `json:"bars,omitzero"`
}

// storedFigure is a Figure with its Data under the name of its kind.
type storedFigure struct {
	plainFigure
	storedData
}

type plainFigure Figure

type storedTable struct {
	Columns []string      `json:"columns"`
	Rows    [][]sim.Value `json:"rows"`
}

func marshalers() *json.Marshalers {
	return json.JoinMarshalers(
		// JSON has no infinite bounds and no holes, so those are text: "+Inf", "-Inf" and "NaN".
		json.MarshalToFunc(func(out *jsontext.Encoder, x float64) error {
			if math.IsInf(x, 0) || math.IsNaN(x) {
				return out.WriteToken(jsontext.String(fmt.Sprint(x)))
			}
			return out.WriteToken(jsontext.Float(x))
		}),
		json.MarshalToFunc(func(out *jsontext.Encoder, row *summary.Row) error {
			return out.WriteToken(jsontext.Int(int64(row.Index)))
		}),
		json.MarshalToFunc(func(out *jsontext.Encoder, appendix Appendix) error {
			return json.MarshalEncode(out, appendix())
		}),
		json.MarshalToFunc(encodeFigure),
		json.MarshalToFunc(encodeTable),
	)
}

func unmarshalers(rows *summary.Summary) *json.Unmarshalers {
	return json.JoinUnmarshalers(
		json.UnmarshalFromFunc(func(in *jsontext.Decoder, x *float64) error {
			token, err := in.ReadToken()
			if err != nil {
				return err
			}
			*x, err = strconv.ParseFloat(token.String(), 64)
			return err
		}),
		json.UnmarshalFromFunc(func(in *jsontext.Decoder, row **summary.Row) error {
			var cell int
			if err := json.UnmarshalDecode(in, &cell); err != nil {
				return err
			}
			if rows == nil || cell < 0 || cell >= len(rows.Experiment.Cells) || rows.Row(cell) == nil {
				return errors.New("it names a row that is not there")
			}
			*row = rows.Row(cell)
			return nil
		}),
		json.UnmarshalFromFunc(func(in *jsontext.Decoder, appendix *Appendix) error {
			var sections []Section
			*appendix = func() []Section { return sections }
			return json.UnmarshalDecode(in, &sections)
		}),
		json.UnmarshalFromFunc(decodeFigure),
		json.UnmarshalFromFunc(decodeTable),
		json.UnmarshalFromFunc(decodeValue),
	)
}

func encodeFigure(out *jsontext.Encoder, f Figure) error {
	stored := storedFigure{plainFigure: plainFigure(f)}
	switch data := f.Data.(type) {
	case *CellMap:
		stored.CellMap = data
	case *Forest:
		stored.Forest = data
	case *Matrix:
		stored.Matrix = data
	case *Curves:
		stored.Curves = data
	case *Bars:
		stored.Bars = data
	}
	return json.MarshalEncode(out, &stored)
}

func decodeFigure(in *jsontext.Decoder, f *Figure) error {
	var stored storedFigure
	if err := json.UnmarshalDecode(in, &stored); err != nil {
		return err
	}
	*f = Figure(stored.plainFigure)
	switch {
	case stored.CellMap != nil:
		f.Data = stored.CellMap
	case stored.Forest != nil:
		f.Data = stored.Forest
	case stored.Matrix != nil:
		f.Data = stored.Matrix
	case stored.Curves != nil:
		f.Data = stored.Curves
	case stored.Bars != nil:
		f.Data = stored.Bars
	default:
		return errors.New("a figure has nothing to draw")
	}
	return nil
}

// encodeTable writes a storedTable a row at a time, since a table may be as large as its run.
func encodeTable(out *jsontext.Encoder, t *table.Table) error {
	err := errors.Join(
		out.WriteToken(jsontext.BeginObject),
		out.WriteToken(jsontext.String("columns")), json.MarshalEncode(out, t.Columns),
		out.WriteToken(jsontext.String("rows")), out.WriteToken(jsontext.BeginArray),
	)
	if err != nil {
		return err
	}
	for row := range t.Rows {
		if err := json.MarshalEncode(out, row); err != nil {
			return err
		}
	}
	return errors.Join(out.WriteToken(jsontext.EndArray), out.WriteToken(jsontext.EndObject))
}

func decodeTable(in *jsontext.Decoder, t *table.Table) error {
	var stored storedTable
	if err := json.UnmarshalDecode(in, &stored); err != nil {
		return err
	}
	for _, row := range stored.Rows {
		if len(row) != len(stored.Columns) {
			return errors.New("a table's row does not fit its columns")
		}
	}
	*t = *table.FromRows(stored.Columns, stored.Rows)
	return nil
}

// decodeValue is several times as fast as a Value's own method.
func decodeValue(in *jsontext.Decoder, v *sim.Value) error {
	token, err := in.ReadToken()
	switch token.Kind() {
	case 'n':
		*v = sim.Value{}
	case 't', 'f':
		*v = sim.BoolValue(token.Bool())
	case '"':
		*v = sim.TextValue(token.String())
	case '0':
		*v = sim.NumberValue(token.Float())
	default:
		return errors.Join(errors.New("a table has what is no single value"), err)
	}
	return nil
}
