package io.diflo.model.folder;

/** The content of {@code calibration.json}, in any format, which may be newer than its model's. */
interface StoredCalibration {
  static Class<? extends StoredCalibration> typeOf(int format) {
    return format == 1 ? Format1.CalibrationFile.class : Format2.CalibrationFile.class;
  }

  String modelSeal();

  Thresholds restore();
}
