package sim_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A Source that lacks a file would keep stored games after an edit to their play.
// A policy's Source with a file too many would retire them for nothing.
func TestEachSourceHoldsTheFilesThatItsCodeUses(t *testing.T) {
	checked := 0
	for _, pkg := range loadPackages(t, "sweep/sim/...", "sweep/agents/...") {
		scope := pkg.types.Scope()
		for _, name := range scope.Names() {
			object := scope.Lookup(name)
			kind := types.Unalias(object.Type()).String()
			isPolicy := strings.HasPrefix(kind, "sweep/sim.Policy[")
			isGame := strings.HasPrefix(kind, "sweep/sim.Game[")
			if _, isVar := object.(*types.Var); !isVar || !isPolicy && !isGame {
				continue
			}
			checked++
			used, embedded := pkg.filesOf(t, object)
			for _, file := range used {
				if !slices.Contains(embedded, file) {
					t.Errorf("%s.%s uses %s, which its Source lacks", pkg.types.Name(), name, file)
				}
			}
			for _, file := range embedded {
				if isPolicy && !slices.Contains(used, file) {
					t.Errorf("%s.%s does not use %s, which its Source holds", pkg.types.Name(), name, file)
				}
			}
		}
	}
	if checked < 18 {
		t.Errorf("only %d games and policies were found", checked)
	}
}

// A goPackage is a package's declarations, and what each refers to.
type goPackage struct {
	dir   string
	fset  *token.FileSet
	types *types.Package
	info  types.Info

	declarations map[types.Object]ast.Node
	embeds       map[types.Object][]string // the patterns of each //go:embed
	inits        []types.Object
}

// loadPackages type-checks the packages that match the patterns.
func loadPackages(t *testing.T, patterns ...string) []*goPackage {
	const format = "{{.ImportPath}}\t{{.Export}}\t{{.Dir}}\t{{if not .DepOnly}}{{join .GoFiles ` `}}{{end}}"
	listing, err := exec.Command("go", append([]string{"list", "-deps", "-export", "-f", format}, patterns...)...).Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	fset := token.NewFileSet()
	compiled := map[string]string{}
	config := types.Config{Importer: importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})}
	var packages []*goPackage
	for line := range strings.Lines(string(listing)) { // each package comes after its imports
		fields := strings.Split(line, "\t")
		path, names := fields[0], strings.Fields(fields[3])
		compiled[path] = fields[1]
		if len(names) == 0 {
			continue
		}
		pkg := &goPackage{
			dir:          fields[2],
			fset:         fset,
			info:         types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
			declarations: map[types.Object]ast.Node{},
			embeds:       map[types.Object][]string{},
		}
		var files []*ast.File
		for _, name := range names {
			file, err := parser.ParseFile(fset, filepath.Join(pkg.dir, name), nil, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		pkg.types, err = config.Check(path, fset, files, &pkg.info)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			for _, declaration := range file.Decls {
				pkg.index(declaration)
			}
		}
		packages = append(packages, pkg)
	}
	return packages
}

func (p *goPackage) index(declaration ast.Decl) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		p.declarations[p.info.Defs[d.Name]] = d
		if d.Recv == nil && d.Name.Name == "init" {
			p.inits = append(p.inits, p.info.Defs[d.Name])
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch s := spec.(type) {
			case *ast.TypeSpec:
				p.declarations[p.info.Defs[s.Name]] = s
			case *ast.ValueSpec:
				for _, name := range s.Names {
					object := p.info.Defs[name]
					p.declarations[object] = s
					if d.Tok == token.CONST {
						p.declarations[object] = d // a constant may repeat the one before
					}
					p.embeds[object] = append(embedPatterns(d.Doc), embedPatterns(s.Doc)...)
				}
			}
		}
	}
}

func embedPatterns(doc *ast.CommentGroup) []string {
	if doc == nil {
		return nil
	}
	var patterns []string
	for _, comment := range doc.List {
		if list, ok := strings.CutPrefix(comment.Text, "//go:embed "); ok {
			patterns = append(patterns, strings.Fields(list)...)
		}
	}
	return patterns
}

// reach returns the declarations that root's value can depend on. Those include
// every init function, and every method of a type that it uses, since any may be
// called through an interface.
func (p *goPackage) reach(root types.Object) []types.Object {
	reached := map[types.Object]bool{}
	var visit func(types.Object)
	visit = func(object types.Object) {
		if function, ok := object.(*types.Func); ok {
			object = function.Origin()
		}
		if reached[object] || p.declarations[object] == nil {
			return
		}
		reached[object] = true
		ast.Inspect(p.declarations[object], func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok {
				visit(p.info.Uses[name])
			}
			return true
		})
		if named, ok := object.Type().(*types.Named); ok {
			for method := range named.Methods() {
				visit(method)
			}
		}
	}
	visit(root)
	for _, init := range p.inits {
		visit(init)
	}
	return slices.Collect(maps.Keys(reached))
}

// filesOf returns the Go files that root uses, and those that it embeds.
func (p *goPackage) filesOf(t *testing.T, root types.Object) (used, embedded []string) {
	for _, object := range p.reach(root) {
		used = append(used, filepath.Base(p.fset.Position(object.Pos()).Filename))
		for _, pattern := range p.embeds[object] {
			paths, err := filepath.Glob(filepath.Join(p.dir, pattern))
			if err != nil {
				t.Fatal(err)
			}
			for _, path := range paths {
				if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
					embedded = append(embedded, filepath.Base(path))
				}
			}
		}
	}
	slices.Sort(used)
	return slices.Compact(used), embedded
}
