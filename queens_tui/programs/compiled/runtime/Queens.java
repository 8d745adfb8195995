package queenstui;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/** Starts a learner's program, and writes its records. decoding.py gives their format. */
public final class Queens {
    public static final int N = Integer.parseInt(System.getenv("QUEENS_N"));
    private static final int WIDEST = Integer.parseInt(System.getenv("QUEENS_WIDEST"));
    private static final Random SEEDS = new Random(Long.parseLong(System.getenv("QUEENS_SEED")));
    public static final Random RANDOM = new Random(seed());

    private static final FileOutputStream PRINTED = new FileOutputStream(FileDescriptor.out);
    private static final FileOutputStream RECORDS = new FileOutputStream(FileDescriptor.err);
    private static final StringBuilder out = new StringBuilder();
    private static final Map<Class<?>, List<Field>> FIELDS = new HashMap<>();
    private static final Thread TRACED = Thread.currentThread();
    private static boolean whole;

    /** The arguments are a class, its method, and what to pass to main. */
    public static void main(String[] arguments) throws Exception {
        System.setOut(new PrintStream(new BufferedOutputStream(PRINTED), false, "UTF-8"));
        System.setErr(new PrintStream(new OutputStream() { public void write(int b) {} }));
        // No lambdas: linking the first would add a third to a short run.
        Runtime.getRuntime().addShutdownHook(new Thread() { public void run() { flush(); } });
        Thread.setDefaultUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
            public void uncaughtException(Thread thread, Throwable error) { fail(error); }
        });
        try {
            Class<?> owner = Class.forName(arguments[0]);
            Method entry = null;
            for (Method method : owner.getDeclaredMethods()) {
                boolean isFuller = entry == null || method.getParameterCount() == 1;
                if (method.getName().equals(arguments[1]) && isFuller) entry = method;
            }
            entry.setAccessible(true);
            Object made = null;
            if (!Modifier.isStatic(entry.getModifiers())) {  // As Java 25 allows of main.
                Constructor<?> maker = owner.getDeclaredConstructor();
                maker.setAccessible(true);
                made = maker.newInstance();
            }
            Object[] given = {Arrays.copyOfRange(arguments, 2, arguments.length)};
            if (!arguments[1].equals("main")) given[0] = N;
            result(entry.invoke(made, Arrays.copyOf(given, entry.getParameterCount())));
        } catch (InvocationTargetException | ExceptionInInitializerError error) {
            fail(error.getCause());
        }
    }

    /** Java 25's class of this name, for an older JDK. */
    public static final class IO {
        private static final Scanner TYPED = new Scanner(System.in);
        public static void print(Object value) { System.out.print(value); }
        public static void println(Object value) { System.out.println(value); }
        public static void println() { System.out.println(); }
        public static String readln(String... prompt) { return TYPED.hasNextLine() ? TYPED.nextLine() : null; }
    }

    public static long seed() { return SEEDS.nextLong(); }

    public static void sleep(long... time) throws InterruptedException {}

    /** After the site come pairs of a name and its value. True, so that a condition can hold it. */
    public static boolean at(int site, Object... pairs) {
        if (Thread.currentThread() != TRACED) return true;
        out.append(site);
        for (int i = 0; i < pairs.length; i += 2) variable((String) pairs[i], pairs[i + 1], 2);
        out.append('\n');
        if (out.length() > 1 << 14) send();
        return true;
    }

    public static void printed() {
        if (Thread.currentThread() != TRACED) return;
        System.out.flush();
        try {
            out.append("P\t").append(PRINTED.getChannel().position()).append('\n');
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static void variable(String name, Object value, int depth) {
        if (value instanceof Integer) {
            out.append('\t').append(name).append("  ").append(((Integer) value).intValue());
        } else if (value != null && isOwn(value)) {
            if (depth == 0) return;
            for (Field field : fields(value)) {
                variable(name + "." + field.getName(), get(field, value), depth - 1);
            }
        } else if (value == null || isPlain(value)) {
            out.append('\t').append(name).append("  ");
            write(value, 0);
        } else if (value instanceof StringBuilder || items(value) != null) {
            out.append('\t').append(name).append(' ').append(System.identityHashCode(value));
            out.append(' ');
            write(value, 3);
        }
    }

    private static void write(Object value, int depth) {
        Collection<?> items;
        if (value instanceof Integer) {
            out.append(((Integer) value).intValue());
        } else if (value instanceof Double || value instanceof Float) {
            out.append(Double.isFinite(((Number) value).doubleValue()) ? value : null);
        } else if (value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
            text(value.toString());
        } else if (value == null || depth == 0) {
            out.append("null");
        } else if (isOwn(value)) {
            out.append("{\"\":0");
            for (Field field : fields(value)) {
                out.append(",\"").append(field.getName()).append("\":");
                write(get(field, value), depth - 1);
            }
            out.append('}');
        } else if ((items = items(value)) == null) {
            out.append("null");
        } else {
            boolean isSet = value instanceof Set || value instanceof BitSet;
            out.append(isSet ? "{\"set\":[" : "[");
            int count = 0, most = 0;
            for (Object item : items) {
                if (count == 0) most = whole ? Integer.MAX_VALUE : worthShowing(item);
                if (count == most) break;
                if (count++ > 0) out.append(',');
                write(item, depth - 1);
            }
            out.append(isSet ? "]}" : "]");
        }
    }

    /** How long a list that starts like this may be, and yet be a board or a population. */
    private static int worthShowing(Object first) {
        Collection<?> inner = first == null ? null : items(first);
        if (inner == null) return 2 * WIDEST;
        Object cell = inner.isEmpty() ? null : inner.iterator().next();
        boolean nested = cell != null && !isPlain(cell);
        if (nested || cell instanceof String && ((String) cell).length() > 1) return 4;
        return inner.size() > WIDEST ? WIDEST : 500;
    }

    private static Collection<?> items(Object value) {
        if (value instanceof Collection) return (Collection<?>) value;
        if (value instanceof Map) return ((Map<?, ?>) value).entrySet();
        if (value instanceof Map.Entry) {
            return Arrays.asList(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
        }
        if (value instanceof BitSet) return items(((BitSet) value).stream().toArray());
        if (!value.getClass().isArray()) return null;
        return new AbstractList<Object>() {
            // Reflection takes several times as long.
            public Object get(int at) { return value instanceof int[] ? ((int[]) value)[at] : Array.get(value, at); }
            public int size() { return Array.getLength(value); }
        };
    }

    private static void text(String text) {
        out.append('"');
        for (char c : text.toCharArray()) {
            if (Character.isSurrogate(c)) out.append('?');
            else if (c < ' ' || c == '"' || c == '\\') out.append(String.format("\\u%04x", (int) c));
            else out.append(c);
        }
        out.append('"');
    }

    private static boolean isPlain(Object value) {
        return value instanceof Number || value instanceof Boolean || value instanceof String
            || value instanceof Character;
    }

    private static boolean isOwn(Object value) {
        Class<?> type = value.getClass();
        boolean isData = !(type.isArray() || value instanceof Enum || value instanceof Collection);
        return isData && type.getClassLoader() == Queens.class.getClassLoader();
    }

    private static List<Field> fields(Object value) {
        List<Field> found = FIELDS.get(value.getClass());
        if (found == null) {
            FIELDS.put(value.getClass(), found = new ArrayList<>());
            for (Field field : value.getClass().getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
                field.setAccessible(true);
                found.add(field);
            }
        }
        return found;
    }

    private static Object get(Field field, Object value) {
        try {
            return field.get(value);
        } catch (IllegalAccessException error) {
            return null;
        }
    }

    private static void result(Object value) {
        whole = true;
        out.append("R\t");
        write(value, 5);
        out.append('\n');
    }

    private static void fail(Throwable error) {
        out.setLength(out.lastIndexOf("\n") + 1);  // An overflow may have cut a record short.
        out.append("X\t[");
        text((error.getClass().getSimpleName() + (error.getMessage() == null ? "" : ": " + error.getMessage())));
        for (StackTraceElement frame : error.getStackTrace()) {
            out.append(",[\"").append(frame.getFileName()).append("\",").append(frame.getLineNumber()).append(']');
        }
        out.append("]\n");
        System.exit(0);
    }

    private static void send() {
        try {
            RECORDS.write(out.toString().getBytes("UTF-8"));
        } catch (IOException error) {
            Runtime.getRuntime().halt(0);
        }
        out.setLength(0);
    }

    private static void flush() {
        System.out.flush();
        send();
    }
}
