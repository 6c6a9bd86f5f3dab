package io.diflo.model.folder;

import org.tensorflow.proto.GraphDef;

/** The content of {@code model.json}, in any format. */
interface StoredManifest {
  static Class<? extends StoredManifest> typeOf(int format) {
    return format == 1 ? Format1.Manifest.class : Format2.Manifest.class;
  }

  String graphSha256();

  TrainedField restore(GraphDef graph);
}
