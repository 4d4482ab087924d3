// Usage: Ground WORLD X Y. Calls the core library from C#. Every struct of landview.h can be declared in this way.
using System;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

static class Program {
    const string Library = "landview-core"; // on Windows, "liblandview-core"

    [StructLayout(LayoutKind.Sequential)]
    struct Ground {
        public double Z, NormalX, NormalY, NormalZ;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct Error {
        public int Code;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2048)] public byte[] Message;
    }

    [DllImport(Library)]
    static extern IntPtr landview_open([MarshalAs(UnmanagedType.LPUTF8Str)] string path, IntPtr options,
                                       out Error error);

    [DllImport(Library)]
    static extern int landview_ground_at(IntPtr world, double x, double y, out Ground ground);

    [DllImport(Library)]
    static extern void landview_close(IntPtr world);

    static int Main(string[] args) {
        if (args.Length != 3) {
            Console.Error.WriteLine("usage: Ground WORLD X Y");
            return 2;
        }
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        IntPtr world = landview_open(args[0], IntPtr.Zero, out Error error);
        if (world == IntPtr.Zero) {
            Console.Error.WriteLine(Encoding.UTF8.GetString(error.Message).Split('\0')[0]);
            return 2;
        }
        bool isThere = landview_ground_at(world, double.Parse(args[1]), double.Parse(args[2]), out Ground ground) != 0;
        Console.WriteLine(isThere ? $"height {ground.Z:F6}" : "there is no ground there");
        landview_close(world);
        return 0;
    }
}
