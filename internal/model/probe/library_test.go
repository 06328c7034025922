package probe

import (
	"go/types"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/urllint/urllint/internal/model"
)

// A library is one major version of a package, with the means to run its rows.
type library struct {
	path string
	// funcs holds the package's functions, which reflection cannot find by name.
	funcs funcs
	// settings names what the probes switch on when asked to, as Unless spells it.
	settings []string
	// probes is searched in order for the first that matches a member.
	probes []probe
}

type funcs map[string]any

// A probe runs members of a library.
type probe struct {
	// members holds patterns such as "Request.*", separated by spaces.
	members string
	// scheme is that of the URLs that the members take, if not http.
	scheme string
	// connectionForms gives the syntax of the connection strings that they take.
	connectionForms []form
	// run makes the call and returns what the other end read, if there is one.
	run func(*call) reading
}

var libraries = slices.Concat(clients, routers, databases, identifiers)

func (l library) probeFor(member string) (probe, bool) {
	for _, p := range l.probes {
		for pattern := range strings.FieldsSeq(p.members) {
			if matches, _ := path.Match(pattern, member); matches {
				return p, true
			}
		}
	}
	return probe{}, false
}

// A row is a row of the model as one version of a library has it.
type row struct {
	*model.API
	library library
	name    string
	member  string // the name within the package
}

// declaredRows returns the rows that go/types would find in each library.
func declaredRows(t *testing.T) []row {
	t.Helper()
	var paths []string
	for _, lib := range libraries {
		paths = append(paths, lib.path)
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("cannot load the libraries: %v", err)
	}
	var rows []row
	for _, pkg := range loaded {
		lib := libraries[slices.Index(paths, pkg.PkgPath)]
		for _, name := range model.Names() {
			member, inPackage := strings.CutPrefix(name, model.ImportPath(lib.path)+".")
			if api := model.Lookup(name); inPackage && fits(api, declared(pkg.Types, member)) {
				rows = append(rows, row{api, lib, name, member})
			}
		}
	}
	return rows
}

// declared returns nil for a promoted member, which is known by the type that declares it.
func declared(pkg *types.Package, member string) types.Object {
	first, second, isMember := strings.Cut(member, ".")
	owner := pkg.Scope().Lookup(first)
	if owner == nil || !isMember {
		return owner
	}
	if iface, ok := owner.Type().Underlying().(*types.Interface); ok {
		for method := range iface.ExplicitMethods() {
			if method.Name() == second {
				return method
			}
		}
		return nil
	}
	object, steps, _ := types.LookupFieldOrMethod(owner.Type(), true, pkg, second)
	if len(steps) != 1 {
		return nil
	}
	return object
}

// fits reports whether the object has every argument that the row numbers.
func fits(api *model.API, object types.Object) bool {
	if object == nil {
		return false
	}
	arguments := 1
	if signature, ok := object.Type().(*types.Signature); ok {
		arguments = signature.Params().Len()
		if signature.Recv() != nil {
			arguments++
		}
	}
	for number := range api.Takes {
		if number >= arguments {
			return false
		}
	}
	return true
}
