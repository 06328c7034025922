package flow

import (
	"go/types"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// project applies what a project declares about its own code.
type project struct{ model.Project }

var declaredChains = map[model.Escaping]codec.Chain{
	model.EscapesQuery:    codec.QueryValue.Remedy(),
	model.EscapesSegment:  codec.Segment.Remedy(),
	model.EscapesPath:     {codec.Escape(codec.GoSegment), codec.Replace("%2F", "/")},
	model.EscapesAnywhere: {codec.Escape(codec.RFC3986)},
}

// api returns the row that the project's declarations make for a function, or nil.
func (p *project) api(name string, isMethod bool) *model.API {
	first := 0
	if isMethod {
		first = 1
	}
	var api model.API
	if index, ok := p.Sinks[name]; ok {
		api.Takes = model.Takes{first + index: model.URL}
	}
	switch safe, segments := p.says(name); {
	case p.Escapers[name] != "":
		api.Does, api.From, api.Chain = model.Encodes, first, declaredChains[p.Escapers[name]]
	case safe:
		api.Gives = model.Token
	case segments:
		api.Gives = &model.Value{Value: model.FreeText.Value, Role: model.WholePath}
	case api.Takes == nil:
		return nil
	}
	return &api
}

func (p *project) says(name string) (safe, segments bool) {
	return slices.Contains(p.Safe, name), slices.Contains(p.MultiSegment, name)
}

func (p *project) isSilent() bool { return len(p.Safe)+len(p.MultiSegment) == 0 }

// ofVariable reports what is declared of a variable, or of a field of owner.
func (p *project) ofVariable(v *types.Var, owner types.Type) (safe, segments bool) {
	if p.isSilent() {
		return false, false
	}
	if v.IsField() || isGlobal(v) {
		safe, segments = p.says(qualifiedName(pathOf(v), owner, v.Name()))
	}
	return safe, segments || slices.Contains(p.MultiSegment, v.Name())
}

// ofType returns value as the declarations about its type make it.
func (p *project) ofType(t types.Type, value *term) *term {
	if p.isSilent() {
		return value
	}
	if named, ok := pointee(t).(*types.Named); ok {
		if safe, segments := p.says(qualifiedName(pathOf(named.Obj()), nil, named.Obj().Name())); safe {
			return setting
		} else if segments {
			return via(&Hop{Kind: Read, segments: true}, value)
		}
	}
	return value
}

// modelled is the model's row for a field or variable, which may be nil.
type modelled struct {
	name string
	api  *model.API
}

func (e *engine) variableAPI(v *types.Var, owner types.Type) (string, *model.API) {
	m, ok := e.variables[v]
	if !ok {
		m.name = qualifiedName(model.ImportPath(pathOf(v)), owner, v.Name())
		m.api = e.lookup(m.name)
		e.variables[v] = m
	}
	return m.name, m.api
}

// lookup returns the model's row for a name, as the package's settings leave it.
func (e *engine) lookup(name string) *model.API {
	api := model.Lookup(name)
	if api == nil || !slices.ContainsFunc(api.Unless, e.usesSetting) {
		return api
	}
	changed := model.API{Gives: model.Opaque}
	if api.Gives != nil {
		value := *api.Gives
		value.Coding = model.Varies
		changed.Gives = &value
	}
	return &changed
}

func (e *engine) usesSetting(setting string) bool {
	used, ok := e.settings[setting]
	if ok {
		return used
	}
	for _, imported := range e.pass.Pkg.Imports() {
		used = used || model.ImportPath(imported.Path()) == setting
	}
	dot := strings.LastIndexByte(setting, '.')
	for name, object := range e.info.Uses {
		if !used && object.Name() == setting[dot+1:] && !e.isInTest(name.Pos()) {
			used = model.ImportPath(pathOf(object)) == setting[:max(dot, 0)]
		}
	}
	e.settings[setting] = used
	return used
}
