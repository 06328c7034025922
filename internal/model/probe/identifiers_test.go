package probe

import (
	gofrs "github.com/gofrs/uuid/v5"
	"github.com/google/uuid"
	"github.com/oklog/ulid/v2"
	"github.com/rs/xid"
	"github.com/segmentio/ksuid"
	"go.mongodb.org/mongo-driver/bson/primitive"
	"go.mongodb.org/mongo-driver/v2/bson"
)

var identifiers = []library{
	{path: "github.com/google/uuid", funcs: funcs{"NewString": uuid.NewString}, probes: generated(uuid.New)},
	{path: "github.com/gofrs/uuid/v5", probes: generated(func() gofrs.UUID { return gofrs.Must(gofrs.NewV4()) })},
	{path: "github.com/oklog/ulid/v2", probes: generated(ulid.Make)},
	{path: "github.com/rs/xid", probes: generated(xid.New)},
	{path: "github.com/segmentio/ksuid", probes: generated(ksuid.New)},
	{path: "go.mongodb.org/mongo-driver/v2/bson", probes: generated(bson.NewObjectID)},
	{path: "go.mongodb.org/mongo-driver/bson/primitive", probes: generated(primitive.NewObjectID)},
}

func generated[ID any](generate func() ID) []probe {
	return []probe{{members: "*", run: func(c *call) reading { return c.only(generate()) }}}
}
