package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"sweep/cmd/sweep/internal/model/words"
)

//go:embed assets
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"rows": func(n int) string { return words.Plural(n, "row") }}
	return template.Must(template.New("").Funcs(functions).ParseFS(assets, "assets/*.html"))
})

// A bundle is a page's style and script. The scripts are joined in order into
// one module, so each sees what the others declare.
type bundle struct {
	Style  template.CSS
	Script template.JS
	// Unpacks says that the page is busy until its script has read its blocks.
	Unpacks bool
}

func reportBundle(hasCells bool) *bundle {
	scripts := []string{"dom.js", "blocks.js", "scroll.js", "answer.js"}
	if hasCells {
		scripts = append(scripts, "address.js", "format.js", "player.js", "csv.js", "run.js", "marks.js",
			"heatmap.js", "lines.js", "explorer.js", "filter.js", "table.js", "cell.js", "histogram.js", "metrics.js", "watch.js", "report.js")
	}
	return &bundle{Style: template.CSS(join("base.css", "player.css", "report.css")), Script: template.JS(join(scripts...)), Unpacks: hasCells}
}

func gameBundle() *bundle {
	return &bundle{
		Style:   template.CSS(join("base.css", "player.css")),
		Script:  template.JS(join("dom.js", "blocks.js", "address.js", "format.js", "player.js", "game.js")),
		Unpacks: true,
	}
}

func join(names ...string) string {
	var b strings.Builder
	for _, name := range names {
		data, err := assets.ReadFile("assets/" + name)
		if err != nil {
			panic(err)
		}
		b.WriteString("\n")
		b.Write(data)
	}
	// A browser drops the carriage returns of a Windows checkout before it hashes.
	return strings.ReplaceAll(b.String(), "\r\n", "\n")
}

// Policy returns a Content-Security-Policy that allows this style and script,
// embedded images, and nothing else.
func (b *bundle) Policy() string {
	hash := func(source string) string {
		sum := sha256.Sum256([]byte(source))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return fmt.Sprintf("default-src 'none'; img-src data:; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
		hash(string(b.Style)), hash(string(b.Script)))
}

// write writes a page: the named template, the blocks and then the script.
func (b *bundle) write(w io.Writer, name string, view any, fill func(*blocks)) error {
	if err := templates().ExecuteTemplate(w, name, view); err != nil {
		return err
	}
	data := newBlocks(w)
	fill(data)
	if data.err != nil {
		return data.err
	}
	return templates().ExecuteTemplate(w, "foot", b)
}
