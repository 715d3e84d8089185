import java.io.*;
import java.util.*;

/**
 * The oracle for test_nbt_text.py. Reads NBT from standard input as the game does, and prints each
 * name and text as UTF-16 in hex. Fails if the JDK would not have written the same bytes for one.
 */
public class ReadTexts {
    static final int[] WIDTHS = {0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};

    static void readText(DataInputStream in) throws IOException {
        in.mark(1 << 17);
        String text = in.readUTF();
        ByteArrayOutputStream again = new ByteArrayOutputStream();
        new DataOutputStream(again).writeUTF(text);
        in.reset();
        if (!Arrays.equals(in.readNBytes(again.size()), again.toByteArray()))
            throw new UTFDataFormatException("writeUTF gives other bytes");
        text.chars().forEach(unit -> System.out.printf("%04x", unit));
        System.out.println();
    }

    static void readValue(DataInputStream in, int type) throws IOException {
        switch (type) {
            case 7, 11, 12 -> in.skipNBytes((long) in.readInt() * WIDTHS[type]);
            case 8 -> readText(in);
            case 9 -> {
                int itemType = in.readByte();
                for (int left = in.readInt(); left > 0; left--) readValue(in, itemType);
            }
            case 10 -> {
                while (readNamed(in)) {}
            }
            default -> in.skipNBytes(WIDTHS[type]);
        }
    }

    static boolean readNamed(DataInputStream in) throws IOException {
        int type = in.readByte();
        if (type == 0) return false;
        readText(in);
        readValue(in, type);
        return true;
    }

    public static void main(String[] arguments) throws IOException {
        readNamed(new DataInputStream(new ByteArrayInputStream(System.in.readAllBytes())));
    }
}
