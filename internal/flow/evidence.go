package flow

import (
	"regexp"
	"slices"
	"strings"

	"github.com/urllint/urllint/codec"
	"github.com/urllint/urllint/internal/model"
)

// The shapes of outlines. \x00 is a hole.
const key = `[\w$.\[\]\x00-]+=`

var (
	schemeShape      = regexp.MustCompile(`^(?:([A-Za-z][A-Za-z0-9+.-]*|\x00)://|(mailto|magnet|sms|file):)`)
	queryShape       = regexp.MustCompile(`^[^ ?]*\?` + key + `|^[^ ?=]*&` + key)
	pairShape        = regexp.MustCompile(`^` + key)
	pairsShape       = regexp.MustCompile(`^` + key + `[^ &]*&(?:` + key + `|$)`)
	nestedShape      = regexp.MustCompile(`://|^\x00?/|(?:^|[?&])` + key + `(?:[^=]|$)`)
	credentialsShape = regexp.MustCompile(`^[^/:@ ]*:[^/@ ]*@`)
	mysqlShape       = regexp.MustCompile(`^[^/ ]*@(?:(?:tcp[46]?|unix|\x00)?\(|/)`)
	keywordsShape    = regexp.MustCompile(`^(?:\w+=[^ &]* +)*(?:host|user|dbname)=[^ &]* +(?:\w+=[^ &]* +)*password=`)
	apiShape         = regexp.MustCompile(`^\x00?/?(?:api|rest|v[0-9]+)/|^//[\w.-]+/[\w.-]+/`)
	startsRoute      = regexp.MustCompile(`^[\w.-]+/`)
	privateShape     = regexp.MustCompile(`^[a-z]+:[\w\x00-]+\?`)                        // a scheme of the program's own
	imageShape       = regexp.MustCompile(`^(?:[\w-]+(?:\.[\w-]+)+/|\w+@[^/:]+:)[^?]*$`) // a host without a scheme, as in an image, a module or an scp address
	routeShape       = regexp.MustCompile(`^/|^[\w.-]+/|/[\w.-]|\?`)

	syntaxBytes = codec.SetOf("/?&=@")
	// Text with one of these is prose, a pattern or a command.
	foreignBytes = codec.SetOf("\t\n\\^<>")
)

// evidenceFor says why text that reaches no known API is a URL all the same.
// hints is what the names that it is given say.
func (s *survey) evidenceFor(escaped escape, t *term, hints model.Hint) (model.Slot, Evidence) {
	shape := t.shaped()
	outline := shape.outline
	named := hints&model.NamesLink != 0 || s.startsWithBase(t, model.NamesLink)
	if !shape.holds(syntaxBytes) && !strings.HasPrefix(outline, "file:") && (hints&model.NamesLink == 0 || !strings.HasPrefix(outline, gap+gap)) {
		return model.NoSlot, NoEvidence
	}
	if strings.Contains(outline, "<") && attribute.MatchString(outline) {
		return markup, Shaped
	}
	if keywordsShape.MatchString(outline) {
		return model.DSN, Shaped
	}
	// Only a name shows that a space in a query is a mistake, and not the end of the URL.
	beforeQuery, _, _ := strings.Cut(outline, "?")
	if shape.holds(foreignBytes) || strings.Contains(beforeQuery, " ") || strings.Contains(outline, " ") && (hints&model.NamesLink == 0 || shape.constant) {
		return model.NoSlot, NoEvidence
	}
	strength := Shaped
	if hints&model.NamesLink != 0 {
		strength = Named
	}
	if scheme := schemeShape.FindStringSubmatch(outline); scheme != nil {
		name := scheme[1] + scheme[2]
		switch {
		case model.IsScheme(name), name == gap && named, queryShape.MatchString(outline), credentialsShape.MatchString(outline[len(scheme[0]):]):
			return model.URL, strength
		case name == "file", name == gap:
			return model.URL, Faint
		}
		return model.NoSlot, NoEvidence
	}
	switch {
	case mysqlShape.MatchString(outline):
		return model.DSN, Shaped
	case credentialsShape.MatchString(outline) && s.holdsPassword(t):
		if strings.Contains(outline, "/") {
			return model.DSN, Shaped
		}
		return credentials, Shaped
	case pairShape.MatchString(outline) && escaped.in.sendsForm && (pairsShape.MatchString(outline) || hints&model.NamesQuery != 0):
		return model.Body, Named
	case pairsShape.MatchString(outline) && hints&model.NamesPairs != 0 && !escaped.in.signs:
		return model.Query, Named
	case pairShape.MatchString(outline), escaped.in.signs && !strings.Contains(outline, "?") && strings.Contains(outline, "&") && !named:
		return model.NoSlot, NoEvidence
	case privateShape.MatchString(outline), named && imageShape.MatchString(outline):
		return model.URL, Faint
	case queryShape.MatchString(outline), strings.HasPrefix(outline, "//") && apiShape.MatchString(outline):
		return model.URL, strength
	case named && (routeShape.MatchString(outline) || s.startsWithBase(t, model.NamesLink|model.NamesHost|model.NamesRoute)):
		return model.URL, strength
	case escaped.purpose == model.Requests && routeShape.MatchString(outline), escaped.purpose == model.MayRequest && apiShape.MatchString(outline):
		return model.URL, Shaped
	// A bare route that is only returned or stored may well end up in URL.Path, where raw data is right.
	case apiShape.MatchString(outline), named && strings.Contains(outline, "/"), escaped.purpose == model.MayRequest && routeShape.MatchString(outline):
		return model.URL, Faint
	}
	return model.NoSlot, NoEvidence
}

// isNeverSent reports whether all that call fn only compare its result, or else sign or hash something.
func (s *survey) isNeverSent(fn *function) bool {
	callers := s.callersOf(fn)
	return len(callers) > 0 && !slices.ContainsFunc(callers, func(site *callSite) bool { return !site.in.signs && (!site.compared || s.isOpen(fn)) })
}

// isMasked reports whether a function writes stars in place of a secret, as it does in a URL that is only shown.
// The reduced text may have them from a field instead, which is masked on other occasions.
func isMasked(written, reduced *term) bool {
	const mask = "***"
	return strings.Contains(reduced.shaped().outline, mask) &&
		written.has(func(t *term) bool { return t.op == opText && strings.Contains(t.text, mask) })
}

// Slots that only the shape of a text calls for.
const (
	markup      model.Slot = 128 + iota // HTML with URLs in its attributes
	credentials                         // a URL that starts with its userinfo
)

// startsWithBase reports whether text is appended to something that is a URL, or is called one.
func (s *survey) startsWithBase(t *term, names model.Hint) bool {
	steps := 0
	var starts func(t *term, appended bool) bool
	starts = func(t *term, appended bool) bool {
		switch steps++; {
		case steps > maxBreadth, t == empty:
			return false
		case t.op == opHole:
			return appended && t.value.Role == model.WholeURL
		case t.op == opChoice:
			return slices.ContainsFunc(t.args, func(alternative *term) bool { return starts(alternative, appended) })
		case t.op == opVia && appended && s.hintsOf(t.hop.Name)&names != 0:
			return true
		}
		return (t.op == opVia || t.op == opConcat) && starts(t.args[0], appended || t.op == opConcat)
	}
	return starts(t, false)
}

// leadsWithURL reports whether t, which has no telling literal of its own, begins with a result or variable that has one.
func (s *survey) leadsWithURL(t *term) bool {
	for t != empty && (t.op == opVia || t.op == opConcat || t.op == opChoice || t.op == opCall && t.callee != nil && t.callee.api != nil && len(t.args) > 0) {
		t = t.args[0]
	}
	switch {
	case t.op == opCall && t.callee != nil && t.callee.literal == nil:
		fn := s.functionOf(t.callee)
		return fn != nil && fn.givesURL() && t.index < len(fn.results) && fn.results[t.index].isURL()
	case t.op == opGlobal && t.object.Pkg() != s.pass.Pkg:
		return s.reduce(t, nil).isURL()
	}
	return slices.ContainsFunc(s.stores[t.object], store.isURL)
}

func (s *survey) holdsPassword(t *term) bool {
	return t.has(func(t *term) bool { return t.op == opVia && s.hintsOf(t.hop.Name)&model.NamesSecret != 0 })
}

// startOf returns the state in which a use's text begins, or false if the text is not for us.
func (s *survey) startOf(use *Use, t *term) (state, bool) {
	outline := t.shaped().outline
	switch use.Slot {
	case model.URL:
		return state{}, true
	case model.DSN:
		if (mysqlShape.MatchString(outline) || credentialsShape.MatchString(outline)) && !schemeShape.MatchString(outline) {
			return state{part: inUser, dialect: mysql}, true
		}
		if keywordsShape.MatchString(outline) {
			return state{part: inArgument, dialect: keywords}, true
		}
		return state{}, schemeShape.MatchString(outline)
	case credentials:
		return state{part: inUser}, true
	case markup:
		return state{part: inProse}, true
	case model.Query:
		return state{part: inKey, last: '?'}, true
	case model.Body:
		isForm := pairsShape.MatchString(outline) || pairShape.MatchString(outline) && (use.form || s.mentionsForm && !use.notForm)
		return state{part: inKey, last: '&', dialect: form}, isForm
	case model.EncodedPath:
		return state{part: inPath}, true
	case model.JoinedElements:
		return state{part: inPath, last: '/', dialect: joined}, true
	case model.EncodedFragment:
		return state{part: inFragment}, true
	case model.Host:
		return state{part: inHost, last: '/'}, true
	}
	return state{part: inArgument, last: '='}, true
}
