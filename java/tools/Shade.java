import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * Merges jars into heapbridge.jar, and moves ASM into a package of ours. The jar goes on the boot class path,
 * where ASM under its own name would hide the application's version.
 *
 * <p>Usage: {@code java Shade.java OUTPUT LICENSE JAR...}
 */
final class Shade {
  private static final Remapper RELOCATION =
      new Remapper() {
        @Override
        public String map(String name) {
          return name.replaceFirst("^org/objectweb/asm/", "heapbridge/asm/");
        }
      };

  private Shade() {}

  public static void main(String[] arguments) throws IOException {
    try (ZipOutputStream output = new ZipOutputStream(Files.newOutputStream(Path.of(arguments[0])))) {
      Path license = Path.of(arguments[1]);
      write(output, "META-INF/" + license.getFileName(), Files.readAllBytes(license));
      for (int i = 2; i < arguments.length; i++) {
        copyClasses(arguments[i], output);
      }
    }
  }

  private static void copyClasses(String jar, ZipOutputStream output) throws IOException {
    try (ZipFile input = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(input.entries())) {
        if (entry.getName().endsWith(".class") && !entry.getName().endsWith("module-info.class")) {
          ClassWriter writer = new ClassWriter(0);
          new ClassReader(input.getInputStream(entry)).accept(new ClassRemapper(writer, RELOCATION), 0);
          write(output, RELOCATION.map(entry.getName()), writer.toByteArray());
        }
      }
    }
  }

  private static void write(ZipOutputStream output, String name, byte[] contents) throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0)); // So that builds are reproducible.
    output.putNextEntry(entry);
    output.write(contents);
  }
}
