def Faulty : Unknown;
