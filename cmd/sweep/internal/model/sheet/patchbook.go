package sheet

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"

	"sweep/sim"
)

// excelize writes a workbook anew from the parts that it knows, and cannot save a formula with
// its value. So the cells' XML is changed where it stands, and every other part is copied.
var (
	// cellXML captures a cell's prefix, attributes, place and content.
	cellXML     = regexp.MustCompile(`(?s)<(\w+:)?c((?:\s[^>]*?)?\sr="(\w+)"[^>]*?)(?:/>|>(.*?)</(?:\w+:)?c>)`)
	typeXML     = regexp.MustCompile(`\st="\w*"`)
	valueXML    = regexp.MustCompile(`(?s)<(?:\w+:)?(?:v|is)\b(?:[^>]*/>|.*</(?:\w+:)?(?:v|is)>)`)
	fullCalcXML = regexp.MustCompile(`\sfullCalcOnLoad="\w*"`)
	calcXML     = regexp.MustCompile(`<(?:\w+:)?calcPr\b`)
)

// patchWorkbook changes some numbers, and the saved value of each formula that reads one. A
// formula that cannot be worked out is left with no value, for the spreadsheet to fill in.
func patchWorkbook(path string, edits map[Ref]sim.Value) ([]byte, error) {
	w, err := openWorkbook(path)
	if err != nil {
		return nil, err
	}
	defer w.close()
	var cells []*BookCell
	for _, tab := range w.file.GetSheetList() {
		cells = append(cells, slices.Concat(w.rows(tab)...)...)
	}
	values := map[string]map[string]sim.Value{} // by part, and then by the cell's name
	put := func(at Ref, value sim.Value) {
		if values[w.parts[at.Tab]] == nil {
			values[w.parts[at.Tab]] = map[string]sim.Value{}
		}
		values[w.parts[at.Tab]][at.name()] = value
	}
	for at, value := range edits {
		put(at, value)
	}
	incomplete := false
	if formulas := w.gather(cells); formulas != nil {
		for at, result := range formulas.recalculate(edits) {
			if result.err != nil {
				result.value, incomplete = sim.Value{}, true
			}
			put(at, result.value)
		}
	}

	var patched bytes.Buffer
	archive := zip.NewWriter(&patched)
	for _, part := range w.archive.File {
		var content []byte
		switch {
		case values[part.Name] != nil:
			content = patchCells(w.readPart(part.Name), values[part.Name])
			for name := range values[part.Name] {
				return nil, fmt.Errorf("%s: cell %s cannot be found; save the workbook again from a spreadsheet", path, name)
			}
		case part.Name == bookPart && incomplete:
			content = calcXML.ReplaceAll(fullCalcXML.ReplaceAll(w.readPart(bookPart), nil), []byte(`$0 fullCalcOnLoad="1"`))
		default:
			w.err = cmp.Or(w.err, archive.Copy(part))
			continue
		}
		file, err := archive.CreateHeader(&zip.FileHeader{Name: part.Name, Method: zip.Deflate, Modified: part.Modified})
		if err == nil {
			_, err = file.Write(content)
		}
		w.err = cmp.Or(w.err, err)
	}
	if err := cmp.Or(w.err, archive.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return patched.Bytes(), nil
}

// patchCells gives cells of a tab's XML their values, and deletes from values those that it finds.
func patchCells(tab []byte, values map[string]sim.Value) []byte {
	return cellXML.ReplaceAllFunc(tab, func(cell []byte) []byte {
		match := cellXML.FindSubmatch(cell)
		prefix, attributes, name, content := match[1], match[2], string(match[3]), match[4]
		value, changed := values[name]
		if !changed {
			return cell
		}
		delete(values, name)
		kind, text := "", value.String()
		switch value.Kind() {
		case sim.KindText:
			kind, text = ` t="str"`, html.EscapeString(text)
		case sim.KindBool:
			kind, text = ` t="b"`, map[string]string{"true": "1", "false": "0"}[text]
		}
		if value != (sim.Value{}) {
			text = fmt.Sprintf("<%sv>%s</%[1]sv>", prefix, text)
		}
		return fmt.Appendf(nil, "<%sc%s%s>%s%s</%[1]sc>", prefix, typeXML.ReplaceAll(attributes, nil), kind, valueXML.ReplaceAll(content, nil), text)
	})
}
