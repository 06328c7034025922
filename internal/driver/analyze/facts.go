package analyze

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"go/types"
	"io"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/objectpath"

	"github.com/urllint/urllint/internal/driver/cache"
)

// A factSet holds the facts of one package.
type factSet map[factKey]analysis.Fact

type factKey struct {
	object types.Object // nil for the package itself
	kind   reflect.Type
}

// A storedFact is a fact on its way from a unit to a view.
type storedFact struct {
	Object objectpath.Path // empty for the package itself
	Fact   analysis.Fact
}

// registerFacts makes the fact types of a and what it requires known to gob.
func registerFacts(a *analysis.Analyzer) error {
	for _, required := range a.Requires {
		if err := registerFacts(required); err != nil {
			return err
		}
	}
	for _, fact := range a.FactTypes {
		gob.Register(fact)
		// Gob numbers types in order of first use. Fixing that order gives equal
		// facts equal bytes in every run, which keeps importers cached.
		if err := gob.NewEncoder(io.Discard).Encode([]storedFact{{Fact: fact}}); err != nil {
			return fmt.Errorf("facts of analyzer %s: %w", a.Name, err)
		}
	}
	return nil
}

// facts serves the facts of one unit and of the packages below it.
type facts struct {
	unit      *unit
	pkg       *types.Package
	importer  *importer
	sets      map[*types.Package]factSet
	consulted map[string]cache.Key
}

// newFacts connects pass to a new facts, which records in consulted the packages that it reads.
func (u *unit) newFacts(pass *analysis.Pass, imp *importer, consulted map[string]cache.Key) *facts {
	own := factSet{}
	f := &facts{unit: u, pkg: pass.Pkg, importer: imp, sets: map[*types.Package]factSet{pass.Pkg: own, nil: nil}, consulted: consulted}
	pass.ImportObjectFact = func(object types.Object, fact analysis.Fact) bool { return f.of(object.Pkg()).copy(object, fact) }
	pass.ImportPackageFact = func(pkg *types.Package, fact analysis.Fact) bool { return f.of(pkg).copy(nil, fact) }
	pass.ExportPackageFact = func(fact analysis.Fact) { own[factKey{nil, reflect.TypeOf(fact)}] = fact }
	pass.ExportObjectFact = func(object types.Object, fact analysis.Fact) {
		if object.Pkg() != pass.Pkg {
			panic(fmt.Sprintf("fact about %s, which belongs to another package", object))
		}
		own[factKey{object, reflect.TypeOf(fact)}] = fact
	}
	pass.AllObjectFacts = func() (all []analysis.ObjectFact) {
		f.each(func(_ *types.Package, object types.Object, fact analysis.Fact) {
			if object != nil {
				all = append(all, analysis.ObjectFact{Object: object, Fact: fact})
			}
		})
		return all
	}
	pass.AllPackageFacts = func() (all []analysis.PackageFact) {
		f.each(func(pkg *types.Package, object types.Object, fact analysis.Fact) {
			if object == nil {
				all = append(all, analysis.PackageFact{Package: pkg, Fact: fact})
			}
		})
		return all
	}
	return f
}

func (s factSet) copy(object types.Object, into analysis.Fact) bool {
	fact, found := s[factKey{object, reflect.TypeOf(into)}]
	if found {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
	}
	return found
}

// of returns the facts of pkg. Only first-party packages have any.
func (f *facts) of(pkg *types.Package) factSet {
	set, known := f.sets[pkg]
	if known {
		return set
	}
	// The stand-in for a failed import is incomplete, and its unit may not have run.
	if provider := f.unit.provider(pkg.Path()); provider != nil && pkg.Complete() {
		stored := provider.outcome
		f.consulted[pkg.Path()] = stored.FactsKey
		decoded, _ := f.importer.declarationsOf(pkg).facts.LoadOrStore(stored.FactsKey, sync.OnceValue(func() factSet { return decode(pkg, stored.Facts) }))
		set = decoded.(func() factSet)()
	}
	f.sets[pkg] = set
	return set
}

func (f *facts) each(visit func(*types.Package, types.Object, analysis.Fact)) {
	seen := map[*types.Package]bool{f.pkg: true}
	for pending := []*types.Package{f.pkg}; len(pending) > 0; pending = pending[1:] {
		for key, fact := range f.of(pending[0]) {
			visit(pending[0], key.object, fact)
		}
		for _, imported := range pending[0].Imports() {
			if !seen[imported] {
				seen[imported] = true
				pending = append(pending, imported)
			}
		}
	}
}

// encode returns the unit's own facts, but for those that no importer can reach.
func (f *facts) encode() ([]byte, error) {
	var stored []storedFact
	var paths objectpath.Encoder
	for key, fact := range f.sets[f.pkg] {
		if key.object == nil {
			stored = append(stored, storedFact{Fact: fact})
		} else if path, err := paths.For(key.object); err == nil {
			stored = append(stored, storedFact{path, fact})
		}
	}
	if len(stored) == 0 {
		return nil, nil
	}
	slices.SortFunc(stored, func(a, b storedFact) int {
		if a.Object != b.Object {
			return cmp.Compare(a.Object, b.Object)
		}
		return cmp.Compare(reflect.TypeOf(a.Fact).String(), reflect.TypeOf(b.Fact).String())
	})
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(stored); err != nil {
		return nil, fmt.Errorf("encoding facts: %w", err)
	}
	return encoded.Bytes(), nil
}

func decode(pkg *types.Package, encoded []byte) factSet {
	if len(encoded) == 0 {
		return nil
	}
	var stored []storedFact
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&stored); err != nil {
		panic(fmt.Sprintf("decoding the facts of %s: %v", pkg.Path(), err)) // this very program wrote them
	}
	set := make(factSet, len(stored))
	for _, s := range stored {
		if s.Object == "" {
			set[factKey{nil, reflect.TypeOf(s.Fact)}] = s.Fact
		} else if object, err := objectpath.Object(pkg, s.Object); err == nil { // else the outline left it out
			set[factKey{object, reflect.TypeOf(s.Fact)}] = s.Fact
		}
	}
	return set
}
