package model

import "maps"

// thirdParty lists the libraries outside the standard one. The module in the
// probe directory runs each of their rows against the library itself.
//
// The major versions of a library share one table, so a row may name a member,
// or number an argument, that only some of them have.
var thirdParty = []library{clients, routers, databases, identifiers}

// Rows that several libraries share.
var (
	givesParam   = API{Gives: requestParam}
	givesHeader  = API{Gives: requestText}
	givesToken   = API{Gives: Token}
	takesRaw     = API{Takes: Takes{0: Raw}}
	methodRaw    = API{Takes: Takes{1: Raw}}
	methodPair   = API{Takes: Takes{1: Raw, 2: Raw}}
	methodBody   = API{Takes: Takes{1: Body}}
	methodHeader = API{Takes: Takes{2: HeaderValue}, Redirects: true}
)

// Libraries whose identifiers print without any URL delimiter.
var identifiers = library{
	"github.com/google/uuid":     {"UUID.String NewString": givesToken},
	"github.com/gofrs/uuid":      {"UUID.String": givesToken},
	"github.com/oklog/ulid":      {"ULID.String": givesToken},
	"github.com/rs/xid":          {"ID.String": givesToken},
	"github.com/segmentio/ksuid": {"KSUID.String": givesToken},

	"go.mongodb.org/mongo-driver/bson":           {"ObjectID.Hex": givesToken},
	"go.mongodb.org/mongo-driver/bson/primitive": {"ObjectID.Hex": givesToken},
}

// with returns the rows of both tables.
func (t table) with(more table) table {
	all := maps.Clone(t)
	maps.Copy(all, more)
	return all
}

// unless returns the row, limited to packages that use none of the settings.
func (a API) unless(settings ...string) API {
	a.Unless = settings
	return a
}
